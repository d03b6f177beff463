install_subdir('../include/ecmath', install_dir: get_option('includedir'))

# Both packages go under share/, as they name no binary. Meson's libdir can be lib64, where
# Debian's CMake does not look.
import('pkgconfig').generate(
  name: 'ecmath',
  description: 'Point counting, generation and arithmetic of elliptic curves (needs C++20)',
  version: meson.project_version(),
  subdirs: '.',
  install_dir: get_option('datadir') / 'pkgconfig',
  libraries: linked_deps + json_dep,
)

# Meson's cmake module would need CMake itself to be installed.
cmake_dir = get_option('datadir') / 'cmake' / 'ecmath'
up_to_prefix = []
foreach part : cmake_dir.split('/')
  up_to_prefix += '..'
endforeach
foreach name : ['ecmathConfig.cmake', 'ecmathConfigVersion.cmake']
  configure_file(input: name + '.in', output: name, format: 'cmake@', install_dir: cmake_dir,
    configuration: {
      'includedir': '/'.join(up_to_prefix) / get_option('includedir'),
      'version': meson.project_version(),
      'major': meson.project_version().split('.')[0],
    },
  )
endforeach
