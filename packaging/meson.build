install_subdir('../include/ecmath', install_dir: get_option('includedir'))

# Both packages go under share/. Meson's libdir can be lib64, where
# Debian's CMake does not look.
pkgconfig = import('pkgconfig')
pkgconfig.generate(
  name: 'ecmath',
  description: 'Point counting, generation and arithmetic of elliptic curves (needs C++20)',
  version: meson.project_version(),
  subdirs: '.',
  install_dir: get_option('datadir') / 'pkgconfig',
  extra_cflags: homebrew_flags,
  libraries: [is_macos ? '-Wl,-dead_strip_dylibs' : '-Wl,--as-needed'] + linked_deps + json_dep,
)
if installs_compiled
  pkgconfig.generate(
    name: 'ecmath-compiled',
    description: 'ecmath, with the bodies of its heavy functions compiled once (needs C++20)',
    version: meson.project_version(),
    subdirs: '.',
    install_dir: get_option('datadir') / 'pkgconfig',
    extra_cflags: compiled_flags,
    libraries: ['-L${libdir}', '-lecmath-compiled'],
    requires: 'ecmath',
  )
endif

# Meson's cmake module would need CMake itself to be installed.
cmake_dir = get_option('datadir') / 'cmake' / 'ecmath'
up_to_prefix = []
foreach part : cmake_dir.split('/')
  up_to_prefix += '..'
endforeach
install_data('ecmathTargets.cmake', install_dir: cmake_dir)
foreach name : ['ecmathConfig.cmake', 'ecmathConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, format: 'cmake@', install_dir: cmake_dir,
    configuration: {
      'includedir': '/'.join(up_to_prefix) / get_option('includedir'),
      'libdir': '/'.join(up_to_prefix) / get_option('libdir'),
      'version': meson.project_version(),
      'major': meson.project_version().split('.')[0],
    },
  )
endforeach
