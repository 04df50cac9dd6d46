drbc_pytest(report_pages test_pages.py)
