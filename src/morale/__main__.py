from morale.cli.main import main

main()
