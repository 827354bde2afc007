"""A command, built from the declared options, with its help and errors in the user's language."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from glob import glob
from itertools import groupby
from typing import Any

import click

from tracer.cli.destinations import format_of, refuse_other_format
from tracer.cli.terminal import Terminal
from tracer.errors import InputError, Place
from tracer.formats import suffix_of, with_suffix
from tracer.formats.files import Consent
from tracer.options import Declaration, flag, unknown_option
from tracer.options.commands import for_command, options_of
from tracer.options.values import Flag, Several
from tracer.reading.sources import Content, standard_input
from tracer.wording import lookup, say

LONGEST_VALUES = 14  # characters beside an option in the help; longer ones get a line below

Arguments = Sequence[Any]  # words, with the Content of standard input in place of `-`
# Takes the arguments, the options that were given, and the terminal. Gives the exit status.
Run = Callable[[Arguments, dict[str, Any], Terminal], int]


@dataclass(frozen=True)
class Command:
    name: str
    arguments: str  # such as `INPUT ANSWER...`; those in [brackets] may be left out
    run: Run
    formats: Sequence[str] = ()  # that it writes
    several: Sequence[str] = ()  # the options that take a list here, and one value elsewhere
    common: str = ""  # the options that its help shows first
    examples: Sequence[str] = ()  # what may follow its name

    def invoke(self, words: Sequence[str], terminal: Terminal) -> int:
        arguments, values = self._parse(words)
        if values.pop("help", False):
            self._help(terminal)
            return 0
        wanted = self.arguments.split()
        too_few = len(arguments) < sum(not name.startswith("[") for name in wanted)
        if too_few or (len(arguments) > len(wanted) and "..." not in self.arguments):
            key = "cli.error.too-few" if too_few else "cli.error.too-many"
            raise InputError(key, usage=self._usage, given=" ".join(arguments[len(wanted) :]))
        if values.get("output") == "/dev/stdout":
            values["output"] = "-"
        self._settle_format(values)
        sources = [standard_input() if word == "-" else word for word in arguments]
        piped = tuple(source.data for source in sources if isinstance(source, Content))
        terminal.consent = Consent(values.get("output"), values.pop("force", False), piped)
        return self.run(sources, values, terminal)

    def _settle_format(self, values: dict[str, Any]) -> None:
        """`-o tree.json` means JSON. A format that cannot be written is refused before any work."""
        output, names = values.get("output"), ", ".join(self.formats)
        suffix = format_of(output)
        if suffix and with_suffix(suffix) not in self.formats:
            known = ", ".join(map(suffix_of, self.formats))
            raise InputError("cli.error.suffix", Place(str(output)), suffix=suffix, names=known)
        if "format" in values:
            given = values["format"]
            if given.lower() not in self.formats:
                raise InputError(
                    "options.error.choice", Place("--format"), given=given, names=names
                )
            refuse_other_format(output, suffix_of(given.lower()))
        elif suffix and len(self.formats) > 1:
            values["format"] = with_suffix(suffix)

    @property
    def _options(self) -> list[Declaration]:
        return [
            option._replace(kind=Several(option.kind)) if option.name in self.several else option
            for option in options_of(self.name)
        ]

    @property
    def _usage(self) -> str:
        return f"tracer {self.name} {self.arguments}".strip()

    def _parse(self, words: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
        options = self._options
        parameters = [
            click.Argument(["arguments"], nargs=-1),
            click.Option(["--help", "-h"], is_flag=True),
            *map(_parameter, options),
        ]
        parser = click.Command(self.name, params=parameters, add_help_option=False)
        try:
            parsed = parser.make_context(self.name, list(words)).params
        except click.NoSuchOption as error:
            for_command(self.name, {error.option_name: True})
            raise unknown_option(error.option_name, [option.name for option in options]) from None
        except click.BadOptionUsage as error:
            raise InputError(
                "cli.error.value", given=error.option_name, command=self.name
            ) from None
        arguments = [name for word in parsed.pop("arguments") for name in _expanded(word)]
        values = {name: value for name, value in parsed.items() if value not in (None, False, ())}
        flags = {word for option in options for word in _flags(option)}
        for name, value in values.items():
            if value in flags:  # `--standardize -o page.html`
                raise InputError("cli.error.value", given=flag(name), command=self.name)
        for option in options:
            if option.name in values and option.kind.repeats:
                values[option.name] = option.kind.gathered(values[option.name])
        return arguments, values

    def _help(self, terminal: Terminal) -> None:
        lang = terminal.lang
        terminal.say("cli.usage", usage=self._usage)
        terminal.say(f"cli.summary.{self.name}")
        if "INPUT" in self.arguments:
            terminal.say("cli.input")
        if arguments := self._own_help("arguments", lang):
            terminal.line(arguments)
        if self.examples:
            terminal.line("\n" + say(lang, "cli.examples"))
        for example in self.examples:
            terminal.line(f"  tracer {self.name} {example}")
        for heading, options in self._groups():
            terminal.line("\n" + say(lang, heading))
            terminal.definitions(self._describe(option, lang) for option in options)

    def _groups(self) -> Iterator[tuple[str, Iterable[Declaration]]]:
        """The common options and then the rest by stage, each group with its heading's key."""
        rest = {option.name: option for option in self._options}
        if self.common:
            yield "cli.common", [rest.pop(name) for name in self.common.split()]
        for stage, options in groupby(rest.values(), key=lambda option: option.stage):
            yield f"options.stage.{stage}", options

    def _describe(self, option: Declaration, lang: str) -> tuple[str, str]:
        names, own = ", ".join(_flags(option)), self._own_help(option.name, lang)
        text = own or say(lang, f"options.help.{option.name}")
        values = "|".join(self.formats) if option.name == "format" else option.kind.metavar
        if option.default and not own:
            text += lookup(lang, "common.space") + say(lang, "cli.default", value=option.default)
        if len(values) > LONGEST_VALUES:
            text, values = f"{text}\n{values.replace('|', ' | ')}", "…"
        return f"{names} {values}", text

    def _own_help(self, subject: str, lang: str) -> str:
        """On its arguments, or on an option that means something else to this command."""
        return str(lookup(lang, "cli.own").get(self.name, {}).get(subject, ""))


def _expanded(argument: str) -> list[str]:
    """The files that `*.csv` stands for. The shells of Windows leave this to the program."""
    if os.path.lexists(argument):
        return [argument]
    pattern = argument.replace("[", "[[]")  # only * and ? are wild there
    return sorted(glob(pattern)) or [argument]  # noqa: PTH207


def _parameter(option: Declaration) -> click.Option:
    if isinstance(option.kind, Flag):
        return click.Option(_flags(option), is_flag=True)
    return click.Option(_flags(option), multiple=option.kind.repeats)


def _flags(option: Declaration) -> list[str]:
    return [f"-{option.short}", flag(option.name)] if option.short else [flag(option.name)]
