from hebblab.cli import main

main()
