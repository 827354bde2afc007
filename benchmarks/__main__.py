"""`python -m benchmarks [NAME...]` prints the tables of benchmarks/README.md."""

import sys
from importlib import import_module

SUITES = {
    "exact": "The exact trace",
    "reading": "Reading",
    "marking": "Marking",
    "causes": "Causes of wrong answers",
    "classroom": "Handouts",
    "exports": "Exports",
    "options": "Options on a prefecture table",
    "large": "Large data",
    "workbench": "The workbench",
    "site": "The static site",
    "tutor": "The tutor",
    "jobs": "Every job, through each door (one page, 4 variables)",
}

for name in sys.argv[1:] or SUITES:
    print(f"\n## {SUITES[name]}\n\n| Work | Target | Measured |\n|---|---|---|")
    for row in import_module(f"benchmarks.{name}").rows():
        print("|", " | ".join(row), "|", flush=True)
