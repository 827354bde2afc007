"""From a problem to the objects that it holds."""

import csv

import numpy as np

from tracer.data.problem import Content, Problem
from tracer.data.records import Dataset, Distances, Objects, Observations, takes_exact_path
from tracer.exact import parse_number
from tracer.wording import Message


def read(problem: Problem) -> list[Dataset]:
    data = problem.data
    if isinstance(data, Content):
        rows = [row for row in csv.reader(data.data.decode("utf-8-sig").splitlines()) if row]
    else:
        rows = [[f"{x:.15g}" if isinstance(x, float) else str(x) for x in row] for row in data]
    if not rows[0][-1][:1].isalpha() and rows[0][0] and not rows[0][0][:1].isalpha():
        names = ["", *(f"x{j + 1}" for j in range(len(rows[0])))]
        rows = [names, *([str(i + 1), *row] for i, row in enumerate(rows))]
    labels, variables = tuple(row[0] for row in rows[1:]), tuple(rows[0][1:])
    holes = ("", "NA", "nan", "None")
    cells = np.array(
        [[None if x in holes else parse_number(x) for x in row[1:]] for row in rows[1:]], object
    )
    if not takes_exact_path(len(labels), problem.options):
        cells = cells.astype(np.float64)
    objects: Objects = Observations(labels, variables, cells)
    if labels == variables:
        objects = Distances(labels, cells)
    return [Dataset(objects, objects, Message("read.as.table", n=len(labels), p=len(variables)))]
