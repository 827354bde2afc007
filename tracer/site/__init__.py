"""The workbench as plain files, which answer in the visitor's browser under Pyodide.

build     all the site's files, from:
  course      the problems, with their ready-made solutions
  packages    Pyodide, pandoc and the wheels, as npm and pip fetch them
  bytecode    which runs under Pyodide, so that no visitor waits for Python to compile
folder    writing them, in place of an earlier site
worker    what runs in the browser, beside `templates/scripts/site/`
"""
