"""The built-in plugs. They import only `memwell.intake`; users get them from `memwell.plugs`."""
