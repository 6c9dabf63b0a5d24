# Editing together with files and pictures.
unit_tests += {'editing': {'lib': edit_lib, 'uses': edit_uses + [formats, render], 'names': [
  'art',
  'random',
]}}
