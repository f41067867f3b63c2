"""The bundled games. Each imports `tablejudge.core` and nothing else of the package."""
