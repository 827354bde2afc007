"""The workbench: one local page with three forms, each sent whole with every action.

Nothing is kept between requests. `actions.respond` hands an action to a function in `solve`,
`practise`, `handout` or `classes`, which takes a `Form` and gives a `Reply`. Only `app`, `server`
and `workers` know of HTTP, threads or processes; `tracer.site` answers in a browser instead.
"""
