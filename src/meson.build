# Each folder is one library, and names what it may use. Its tests link it whole with only that, so
# a dependency that runs the wrong way fails the build.
src_include = include_directories('.')

subdir('engine')
subdir('model')
subdir('formats')
subdir('edit')
subdir('render')
subdir('export')
subdir('play')
subdir('cli')

tilehop = executable('tilehop', 'main.c',
  c_args: [
    '-DHOP_LOCALE_FROM_BIN="@0@"'.format('..' / get_option('localedir')),
  ],
  dependencies: [cli],
  install: true,
)
