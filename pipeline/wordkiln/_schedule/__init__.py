"""The daily schedule: its periods, its ledger, and how puzzles are drawn for it."""
