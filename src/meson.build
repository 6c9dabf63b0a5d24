# Each folder is one library, and names what it may use. Its tests link it whole with only that, so
# a dependency that runs the wrong way fails the build.
src_include = include_directories('.')

subdir('engine')
subdir('model')
subdir('formats')
subdir('edit')
subdir('render')
subdir('play')
subdir('export')
subdir('cli')
subdir('app')

tilehop = executable('tilehop', 'main.c', ui_resources, icon_resources,
  dependencies: [cli, app],
  install: true,
)
