drbc_pytest(python_graphs test_graphs.py)
drbc_pytest(python_package test_package.py)
