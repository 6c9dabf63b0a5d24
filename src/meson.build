# Each folder is one library, and names what it may use. Its tests link it whole with only that, so
# a dependency that runs the wrong way fails the build.
src_include = include_directories('.')

subdir('engine')
