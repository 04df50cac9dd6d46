drbc_pytest(cli_cases test_cases.py)
drbc_pytest(cli_commands test_commands.py)
drbc_pytest(cli_long_runs test_long_runs.py)
drbc_pytest(cli_process test_process.py)
