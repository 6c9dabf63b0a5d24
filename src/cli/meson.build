cli_sources = files(
  'check.c',
  'cli.c',
  'convert.c',
  'info.c',
  'replay.c',
  'render.c',
  'rules.c',
)

cli_uses = [
  export,
  formats,
  jansson,
  render,
  play,
]
cli_lib = static_library('hop-cli', cli_sources, dependencies: cli_uses)
cli = declare_dependency(link_with: cli_lib, dependencies: cli_uses)
