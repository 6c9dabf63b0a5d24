play_sources = files(
  'chart-distances.c',
  'chart-seal.c',
  'chart.c',
  'check.c',
  'frontier.c',
  'game-command.c',
  'grain.c',
  'guide.c',
  'hero.c',
  'inputs.c',
  'lint.c',
  'nudge.c',
  'picture.c',
  'problems.c',
  'reach.c',
  'role-settings.c',
  'route.c',
  'search.c',
  'session.c',
  'settings.c',
  'stage-objects.c',
  'stage-tiles.c',
  'stage.c',
  'survey-mode.c',
  'survey.c',
  'symbol-guess.c',
  'traps.c',
  'watch.c',
)

play_uses = [model]
play_lib = static_library('hop-play', play_sources, dependencies: play_uses)
play = declare_dependency(link_with: play_lib, dependencies: play_uses)
