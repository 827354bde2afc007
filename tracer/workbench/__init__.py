"""The workbench: one local page with three forms, each sent whole with every action.

No reply depends on an earlier request. `actions.respond` hands an action to a function in `solve`,
`practise`, `tutor`, `handout`, `classes` or `links`, which takes a `Form` and gives a `Reply`. Only
`app`, `server` and `workers` know of HTTP, threads or processes; `tracer.site` does without them.
"""
