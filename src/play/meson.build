play_sources = files(
  'guide.c',
  'hero.c',
  'inputs.c',
  'picture.c',
  'role-settings.c',
  'session.c',
  'settings.c',
  'stage-objects.c',
  'stage-tiles.c',
  'stage.c',
  'survey.c',
)

play_uses = [model]
play_lib = static_library('hop-play', play_sources, dependencies: play_uses)
play = declare_dependency(link_with: play_lib, dependencies: play_uses)
