unit_tests += {'render': {'lib': render_lib, 'uses': render_uses, 'names': [
  'patch',
  'renderer',
  'squares',
]}}
