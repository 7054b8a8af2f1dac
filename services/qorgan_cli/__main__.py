from qorgan_cli.main import main

main(prog_name="qorgan")
