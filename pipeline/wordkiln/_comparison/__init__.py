"""What a change of list did, from two builds."""
