"""An analysis as JSON. docs/reference.md describes the keys."""

import json
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tracer.analysis import Analysis
from tracer.engine.records import Cluster, Trace
from tracer.exact import Value, exact_text

FORMAT = 1
Document = dict[str, Any]


def number(value: Value) -> Document:
    return {"exact": exact_text(value), "value": float(value)}


def json_text(document: Any) -> str:
    text = json.dumps(document, ensure_ascii=False, allow_nan=False)
    if len(text) < 200_000:  # indenting is many times slower, and nobody reads a long one
        text = json.dumps(document, ensure_ascii=False, indent=2)
    return text + "\n"


def by_group(results: Sequence[Any], document: Callable[[Any, str], Document], lang: str) -> Any:
    """One result's document or, with `--by`, a list of them. Notes are worded in `lang`."""
    if not results[0].options.by:
        return document(results[0], lang)
    return [{"by": dict(result.dataset.by), **document(result, lang)} for result in results]


def analysis_document(analysis: Analysis, lang: str) -> Document:
    options, tree, heights = analysis.options, analysis.tree, analysis.linkage[:, 2]
    document: Document = {
        "format": FORMAT,
        "labels": list(analysis.labels),
        "method": options.method,
        "metric": options.metric,
        "scale": options.scale,
        "notes": [note.text(lang) for note in analysis.notes],
        "exact": analysis.trace is not None,
        "hclust": hclust_document(analysis),
        "cophenetic_correlation": analysis.cophenetic_correlation,
    }
    if analysis.trace:
        document["merges"] = _merges(analysis, analysis.trace)
        document["cophenetic"] = np.append(heights, 0)[tree.joining_steps()].tolist()
    if analysis.clusters is not None:
        document["clusters"] = analysis.clusters.tolist()
    if analysis.columns:
        document["columns"] = analysis_document(analysis.columns, lang)
    return document


def hclust_document(analysis: Analysis) -> Document:
    return {
        "merge": analysis.tree.r_merge().tolist(),
        "height": analysis.linkage[:, 2].tolist(),
        "order": (analysis.tree.order + 1).tolist(),
    }


def _merges(analysis: Analysis, trace: Trace) -> list[Document]:
    # A value is the result of one update and an operand of others, so write each only once.
    numbers: dict[int, Document] = {}
    clusters: dict[int, list[str]] = {}

    def known(value: Value) -> Document:
        return numbers.get(id(value)) or numbers.setdefault(id(value), number(value))

    def labels(cluster: Cluster) -> list[str]:
        return clusters.get(id(cluster)) or clusters.setdefault(
            id(cluster), [analysis.labels[row] for row in cluster]
        )

    method = trace.method
    return [
        {
            "left": labels(merge.left),
            "right": labels(merge.right),
            "height": known(height),
            **({"ward": known(merge.value)} if method.is_ward else {}),
            "ties": [(labels(pair.left), labels(pair.right)) for pair in merge.ties],
            "updates": [
                {
                    "other": labels(update.other),
                    "coefficients": {k: known(c) for k, c in update.coefficients._asdict().items()},
                    "operands": {k: known(getattr(update, k)) for k in ("pr", "qr", "pq")},
                    "result": known(update.result),
                    "distance": number(method.distance(update.result))
                    if method.squares
                    else known(update.result),
                }
                for update in merge.updates
            ],
        }
        for merge, height in zip(trace.merges, analysis.heights, strict=True)
    ]
