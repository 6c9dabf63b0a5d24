unit_tests += {'play': {'lib': play_lib, 'uses': play_uses, 'names': [
  'inputs',
  'picture',
  'route-proof',
  'session',
  'stage',
  'survey',
]}}
