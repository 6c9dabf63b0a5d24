# Merging, on maps that are written as levels.
unit_tests += {'merge': {'lib': edit_lib, 'uses': edit_uses + [random_map], 'names': [
  'follow',
  'merge',
]}}
