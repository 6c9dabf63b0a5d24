unit_tests += {'play': {'lib': play_lib, 'uses': play_uses, 'names': [
  'check',
  'game-command',
  'inputs',
  'picture',
  'route-proof',
  'session',
  'stage',
  'survey',
  'watch',
]}}
