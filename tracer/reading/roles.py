"""What each column of a table is for: the labels, a variable, an option's role, or nothing."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from itertools import islice, takewhile

import numpy as np

from tracer.errors import InputError, Place
from tracer.options import Options, flag
from tracer.options.values import folded, split_names
from tracer.reading import texts, vocabulary
from tracer.reading.limits import check_columns
from tracer.reading.rows import Indices, row_labels
from tracer.reading.summaries import worked_out_columns
from tracer.reading.table import Column, Table, block, text_cells
from tracer.wording import Message

Columns = tuple[Column, ...]

_SAMPLE = 200  # rows, from which the kind of a column is told


def _names(options: Options) -> dict[str, Sequence[str]]:
    """The column names that each option gives. `--ordinal size=S/M/L` names `size`."""
    label = [options.label] if options.label else []
    ordinal = [item.partition("=")[0].strip() for item in options.ordinal]
    lists = "nominal", "by", "object_id", "attribute_id", "columns"
    return {"label": label, "ordinal": ordinal} | {name: getattr(options, name) for name in lists}


def named_columns(options: Options) -> set[str]:
    return {name for names in _names(options).values() for name in names} - {"none"}


def given_label(table: Table, options: Options) -> list[Column]:
    """What `--label` names. 1 is the first column, even if another is headed 1."""
    if options.label == "1":
        return [table.columns[0]]
    return table.matching(options.label) if options.label else []


def asked(table: Table, options: Options) -> dict[str, Columns]:
    """The columns that each option names. None has two roles."""
    wanted = _names(options)
    label = given_label(table, options)
    if len(label) == 1 or folded(options.label or "") == "none":
        wanted["label"] = []
    known = [name for column in table.columns for name in (column.name, *column.headings)]
    wanted["columns"] = split_names(options.columns, known)
    found = {r: tuple(table.column(n, flag(r)) for n in names) for r, names in wanted.items()}
    found["label"] = tuple(label)
    seen: dict[Column, str] = {}
    for role, columns in found.items():
        for column in dict.fromkeys(columns):
            first = seen.setdefault(column, role)
            if first != role and not (role == "columns" and first in ("ordinal", "nominal")):
                facts = {"name": column.title, "one": flag(first), "other": flag(role)}
                raise InputError("read.option.two-roles", **facts)
    # Later stages know these by the names that they were asked for by.
    names, columns = [*wanted["ordinal"], *wanted["nominal"]], found["ordinal"] + found["nominal"]
    found["categories"] = tuple(replace(c, name=n) for c, n in zip(columns, names, strict=True))
    order = options.order_by or "PC1"
    is_derived = folded(order) == "pc1" or options.attribute_id  # need not be a column
    if options.order_by and (table.matching(order) or not is_derived):
        found["order_by"] = (table.column(order, "--order-by").without_unit()[0],)
    return found


def _is_identifier(table: Table, column: Column, leading: bool) -> bool:
    """Whether a column numbers the objects. It is `leading` if no variable comes before it."""
    is_first, name = column is table.columns[0], column.name
    is_named = name and (vocabulary.is_id_header(name) or vocabulary.is_number_header(name))
    if not (leading or is_named) or column.is_wordy:
        return False
    if is_first and table.headed and not name:
        return True
    sample = column.first_texts(_SAMPLE)
    if any("." in text and texts.is_number(text) for text in sample):
        return False
    steps, others = texts.steps_of(sample), (other.name for other in table.columns[1:])
    if vocabulary.is_id_header(name) or (
        vocabulary.is_number_header(name) and (leading or steps == {1})
    ):
        return True
    if vocabulary.is_class_header(name):
        return True
    if vocabulary.is_time_header(name):  # as in 年, 組, 氏名
        following = table.columns[table.columns.index(column) + 1 :][:1]
        if any(c.is_wordy or _is_identifier(table, c, leading) for c in following):
            return True
    if name == "X":  # R's name for a column of row names that it has read back
        return sample[:1] == ["1"] and steps == {1} and len(table.columns) > 1 and "Y" not in others
    rises = min(steps, default=0) > 0 if vocabulary.is_name_header(name) else steps == {1}
    if leading and vocabulary.is_label_header(name) and (rises or column.counts[1]):
        return True
    if is_first and sample == list(islice(others, _SAMPLE)):  # a matrix's labels
        return True
    return bool(steps) and any(len(text) > 1 and text[0] == "0" for text in sample)  # 001


def _identifiers(table: Table) -> list[Column]:
    found, leading = [], True
    for column in table.columns:
        if _is_identifier(table, column, leading):
            found.append(column)
        elif leading and column.counts[0] and not column.is_wordy:
            leading = False
    return found


def _kept(table: Table, options: Options) -> list[Column]:
    names = split_names(options.keep, [column.name for column in table.columns])
    return [c for name in names for c in table.matching(name)]


def naming_columns(table: Table, options: Options) -> list[Column]:
    """The columns that could name the rows: those of words, and identifiers."""
    names, identifiers, kept = _names(options), _identifiers(table), _kept(table, options)
    grouping = *names["ordinal"], *names["nominal"], *options.by
    taken = [column for name in grouping for column in table.matching(name)]
    return [
        column
        for column in table.columns
        if column.is_wordy or (column in identifiers and column not in kept)
        if column not in taken and (not column.hidden or column in kept)
    ]


def tell_apart(columns: Sequence[Column], rows: Indices, by: Sequence[Column] = ()) -> bool:
    """Whether the columns give each of the rows a name of its own, within its group."""
    if not columns or "" in columns[0].texts_in(rows):
        return False
    lists = [column.texts_in(rows) for column in (*columns, *by)]
    return len(set(zip(*lists, strict=True) if lists[1:] else lists[0])) == len(rows)


def label_columns(
    table: Table, naming: Sequence[Column], rows: Indices, by: Sequence[Column] = ()
) -> Columns:
    """The first column of words that all differ; or else an identifier, or several levels."""
    words = [column for column in naming if column.is_wordy]
    identifiers = [column for column in naming if not column.is_wordy]
    if words and re.search(r"\d:\d\d", words[0].texts[0]):  # a form's timestamp comes first
        words.sort(key=lambda column: not vocabulary.is_name_header(column.name))
    for column in words + identifiers:
        if tell_apart([column], rows, by):
            return (column,)
    leading = takewhile(lambda c: c in naming or c in by or not c.counts[0], table.columns)
    levels = [c for c in leading if c in naming and len(set(c.texts_in(rows))) > 1]
    for count in range(2, len(levels) + 1):
        if tell_apart(levels[:count], rows, by):
            return tuple(levels[:count])
    # A first column that is clearly meant as the labels is taken, so that a repeat is reported.
    first = next((column for column in table.columns if column not in by), None)
    if first and first in naming and not vocabulary.is_class_header(first.name):
        is_meant = first in identifiers or (table.headed and not first.name)
        return (first,) if is_meant or 2 * len(set(first.texts_in(rows))) > len(rows) else ()
    return ()


def _holds_words(column: Column) -> bool:
    numbers, words = column.counts
    return 3 * numbers < words and column.is_wordy


def word_columns(
    table: Table, labels: Columns, roles: Mapping[str, Columns], options: Options
) -> list[str]:
    """The columns of words that have no role, by names that `--nominal` would take."""
    # Several columns that happen to tell the rows apart are likelier variables than a label.
    taken = {*_taken(roles), *(labels if len(labels) == 1 else ())}
    kept = _kept(table, options)
    columns = roles["columns"] or [c for c in table.columns if not c.hidden or c in kept]
    return [
        c.name if c.name and table.matching(c.name) == [c] else str(c.number)
        for c in dict.fromkeys(columns)
        if c not in taken and _holds_words(c)
    ]


def _taken(roles: Mapping[str, Columns]) -> set[Column]:
    return {c for role in roles.keys() - {"columns", "order_by"} for c in roles[role]}


def _sorted_out(
    table: Table, columns: Sequence[Column], kept: Collection[Column]
) -> tuple[list[Column], list[Message]]:
    """The columns of values among some columns, and a note on each kind of the others."""
    identifiers, kept = set(_identifiers(table)), set(kept)
    left_out = dict[Column, str]()
    for column in columns:
        if column in kept:
            continue
        numbers, words = column.counts
        if column.hidden or column in identifiers:
            left_out[column] = "hidden-columns" if column.hidden else "numbering"
        elif _holds_words(column) or not numbers + words:
            left_out[column] = "text-columns" if words else "empty-columns"
    values = [column for column in columns if column not in left_out]
    if not kept.issuperset(values):
        left_out |= {c: "total-columns" for c in worked_out_columns(values) if c not in kept}
    notes = [
        Message(f"read.note.{kind}", names=[c.title for c in left_out if left_out[c] == kind])
        for kind in dict.fromkeys(left_out.values())
    ]
    return [column for column in values if column not in left_out], notes


def matrix_columns(
    table: Table, label: Column | None, options: Options
) -> tuple[list[Column], list[Message]]:
    """The columns that would hold a matrix. Those of its objects do, even if they are empty."""
    sides = set(label.texts if label else ()) - {""}
    columns = [column for column in table.columns if column is not label]
    own = [c for c in columns if (c.name in sides or not any(c.counts)) and not c.hidden]
    return _sorted_out(table, columns, own + _kept(table, options))


def variable_columns(
    table: Table, labels: Columns, roles: Mapping[str, Columns], options: Options
) -> tuple[Columns, list[Message]]:
    """The variables, as plain numbers, and notes on the columns that were left out or changed."""
    taken = _taken(roles)
    chosen, kept = list(dict.fromkeys(roles["columns"])), _kept(table, options)
    notes: list[Message] = []
    if not chosen:
        free = [column for column in table.columns if column not in (*taken, *labels)]
        chosen, notes = _sorted_out(table, free, kept)
        is_first = chosen and all(label.number > chosen[0].number for label in labels)
        if is_first and chosen[0] not in kept and not options.object_id and _may_be_labels(chosen):
            name = chosen[0].title
            if options.label is None and (not table.typed or vocabulary.is_label_header(name)):
                key = "read.doubt.counting-too" if labels else "read.doubt.counting"
                given = name if name.isalnum() else chosen[0].number  # spares quotes in a shell
                raise InputError(key, Place(table.source, None, name), name=given)
            if table.headed and (labels or not options.label):
                notes.append(Message("read.note.counting", name=name))
        _check_doubtful(table, chosen, kept)
    variables = []
    for column, unit in (column.without_unit() for column in chosen if column not in taken):
        notes += [Message("read.note.unit", name=column.title, unit=unit)] if unit else []
        variables.append(column)
    if not variables and not roles["categories"]:
        raise InputError("read.table.no-numbers", Place(table.source))
    return tuple(variables), notes


def _check_doubtful(table: Table, chosen: Sequence[Column], kept: Collection[Column]) -> None:
    """Stop at a column of more words than numbers, or at a rank that nothing else accounts for."""
    for column in chosen if len(chosen) > 1 else ():
        if column not in kept and (column.is_wordy or vocabulary.is_rank(column.name)):
            key = "read.table.mixed" if column.is_wordy else "read.doubt.rank"
            others = ",".join(str(other.number) for other in chosen if other is not column)
            place = Place(table.source, None, column.title)
            raise InputError(key, place, number=column.number, others=others)


def _may_be_labels(variables: Sequence[Column]) -> bool:
    """Whether the first variable counts up, runs as years, months or codes do, or is like 1回."""
    first = variables[0]
    if len(variables) < 2 or len(first.cells) < 3:
        return False
    if first.without_unit()[1].isalpha() and not variables[1].without_unit()[1]:
        return True
    sample, names = first.first_texts(_SAMPLE), [column.name for column in variables]
    steps = texts.steps_of(sample)
    if vocabulary.is_time_header(first.name):
        return bool(steps) and len(set(sample)) == len(sample)
    if all(map(texts.is_year, sample)):
        return bool(steps) and (min(steps) > 0 or max(steps) < 0)
    if vocabulary.is_label_header(first.name) or (first.name == "X" and "Y" not in names):
        return min(steps, default=0) > 0
    is_chance = len(sample) == 3 and 1 < first.scanned[0][0] < 100  # as 4, 5, 6 may be
    are_months = steps == {1, -11} and max(first.scanned[0][:_SAMPLE]) == 12
    return (steps == {1} and not is_chance) or are_months


def transposed(table: Table, options: Options) -> Table:
    """The table with its header as the labels, and its labels as the header."""
    every = np.arange(len(table))
    found = label_columns(table, naming_columns(table, Options()), every)
    heads = given_label(table, options)[:1] or found
    free = [column for column in table.columns if column not in heads]
    objects, notes = _sorted_out(table, free, _kept(table, options))
    if not objects:
        raise InputError("read.table.no-numbers", Place(table.source))
    check_columns(len(table), table.source)
    names = row_labels(heads, every) if heads else [""] * len(table)
    hidden = table.hidden_rows()
    cells = block(objects)
    columns = [Column(name, cells[i], i + 2, hidden=i in hidden) for i, name in enumerate(names)]
    if table.headed:
        labels = text_cells([texts.as_label(column.name) for column in objects])
        columns.insert(0, Column(heads[0].name if heads else "", labels, 1))
    left_out = tuple(column.name for column in free if column not in objects)
    turned = Table(table.source, tuple(columns), None, True, table.notes, table.headed)
    return replace(turned.noting(*notes), left_out=left_out)
