from wordkiln._cli import main

main()
