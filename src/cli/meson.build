cli_sources = files(
  'check.c',
  'cli.c',
  'convert.c',
  'diff.c',
  'info.c',
  'merge.c',
  'replay.c',
  'render.c',
  'rules.c',
  'thumbnail.c',
)

cli_uses = [
  edit,
  export,
  formats,
  jansson,
  render,
  play,
]
cli_lib = static_library('hop-cli', cli_sources, dependencies: cli_uses)
cli = declare_dependency(link_with: cli_lib, dependencies: cli_uses)
