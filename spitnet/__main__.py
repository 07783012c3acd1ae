from spitnet.cli.main import main

main()
