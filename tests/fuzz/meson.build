# Only `run`, beside this file, builds them. Other compilers have no libFuzzer to link.
foreach name : ['aseprite', 'draft', 'file', 'inputs', 'pasted']
  build_target('fuzz-' + name, 'fuzz-@0@.c'.format(name),
    target_type: cc.get_id() == 'clang' ? 'executable' : 'static_library',
    dependencies: name == 'inputs' ? play : formats,
    include_directories: src_include,
    link_args: '-fsanitize=fuzzer',
    build_by_default: false,
  )
endforeach
