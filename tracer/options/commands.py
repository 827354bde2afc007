"""The commands and the options that each takes, for the terminal, Python and the workbench."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tracer.errors import InputError
from tracer.options import DECLARED, Declaration, Options, declared, flag, option_name

# Whole stages, or single options.
_DATA = "read prepare metric power covariance"
_PAGE = "digits numbers title statement lang format output force"
COMMANDS = {
    "solve": "read prepare cluster hybrid random show write",
    "check": """read prepare cluster scale clusters cut kmeans seed digits title check
        lang format output force""",
    "distance": f"{_DATA} distance detail {_PAGE}",
    "kmeans": f"{_DATA} clusters kmeans seed criteria detail table {_PAGE}",
    "compare": f"{_DATA} beta like prefer clusters cut order_by compare detail {_PAGE}",
    "worksheet": f"""{_DATA} method beta like prefer seed scale clusters cut order_by start
        start_clusters methods worksheet generate {_PAGE}""",
    "generate": """data_format standardize ddof method metric power beta seed scale clusters cut
        title statement generate lang output force""",
    "problems": "lang format",
    "serve": "serve lang",
    "site": "lang output force",
}


def options_of(command: str) -> list[Declaration]:
    return declared(*COMMANDS[command].split())


def for_command(command: str, values: Mapping[str, Any]) -> Mapping[str, Any]:
    """The values, unless one is an option of another command, which would silently do nothing."""
    for key in values:
        name = option_name(key)
        if name in DECLARED and DECLARED[name] not in options_of(command):
            raise InputError("options.error.other-command", given=flag(name), command=command)
    return values


def restricted_to(command: str, options: Options) -> Options:
    """With the defaults for all that a problem file says for other commands."""
    others = [option for option in DECLARED.values() if option not in options_of(command)]
    given = options.given.difference(option.name for option in others)
    return replace(options, given=given, **{option.name: option.default for option in others})
