"""The workbench: one local page with three jobs, each a form that is sent whole with every action.

The server keeps nothing between requests. `app` routes an action to a function in `solve`,
`practise`, `handout` or `marking`, which takes a `Form` and gives a `Reply`.
"""
