# Whole levels, read from their files and played.
unit_tests += {'levels': {'lib': play_lib, 'uses': play_uses + [formats], 'names': [
  'corpus',
  'examples',
]}}
