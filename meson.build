project('ecmath', 'cpp',
  version: '2.0.0',
  license: 'MIT',
  meson_version: '>= 0.61',
  default_options: ['cpp_std=c++20', 'buildtype=release', 'warning_level=3'],
)

cpp = meson.get_compiler('cpp')

is_macos = host_machine.system() == 'darwin'

# Apple's compiler does not look in /opt/homebrew. It comes last, after what the user has named.
homebrew_flags = []
homebrew_libraries = []
if is_macos and find_program('brew', required: false).found()
  homebrew = run_command('brew', '--prefix', check: true).stdout().strip()
  homebrew_flags = ['-idirafter' + homebrew / 'include']
  homebrew_libraries = [homebrew / 'lib']
endif

# Debian ships no pkg-config file for NTL or GMP-ECM, and Multiprecision is only headers.
foreach name, header : {'ntl': 'NTL/ZZ.h', 'ecm': 'ecm.h'}
  foreach directories : [[], homebrew_libraries]
    found = cpp.find_library(name, dirs: directories, has_headers: header,
      header_args: homebrew_flags, required: false)
    if found.found()
      break
    endif
  endforeach
  set_variable(name + '_dep', found)
endforeach
mpfr_dep = dependency('mpfr', required: false)
gmp_dep = dependency('gmp', version: '>= 6.2', required: false)  # for its Baillie-PSW test
crypto_dep = dependency('libcrypto', version: '>= 3.0', required: false)
json_dep = dependency('nlohmann_json', required: false)

missing = []
to_install = []
# Whether each is there, Debian's package, and Homebrew's.
foreach name, need : {
  'pkg-config': [find_program('pkg-config', required: false).found() or gmp_dep.found(),
    'pkg-config', 'pkgconf'],
  'Boost.Multiprecision': [cpp.has_header('boost/multiprecision/gmp.hpp', args: homebrew_flags),
    'libboost-dev', 'boost'],
  'NTL': [ntl_dep.found(), 'libntl-dev', 'ntl'],
  'GMP-ECM': [ecm_dep.found(), 'libecm-dev', 'gmp-ecm'],
  'MPFR': [mpfr_dep.found(), 'libmpfr-dev', 'mpfr'],
  'GMP 6.2 or later': [gmp_dep.found(), 'libgmp-dev', 'gmp'],
  'OpenSSL 3 or later': [crypto_dep.found(), 'libssl-dev', 'openssl'],
  'nlohmann/json': [json_dep.found(), 'nlohmann-json3-dev', 'nlohmann-json'],
}
  if not need[0]
    missing += name
    to_install += need[is_macos ? 2 : 1]
  endif
endforeach
if missing.length() > 0
  error('ecmath needs the development files of @0@. @1@ install @2@'.format(', '.join(missing),
    is_macos ? 'With Homebrew: brew' : 'On Debian and Ubuntu: apt-get', ' '.join(to_install)))
endif
linked_deps = [ntl_dep, ecm_dep, mpfr_dep, gmp_dep, crypto_dep, dependency('threads')]

ecmath_dep = declare_dependency(
  include_directories: 'include',
  compile_args: homebrew_flags,
  dependencies: linked_deps + json_dep,
)
meson.override_dependency('ecmath', ecmath_dep)

# A parent project gets the headers and nothing else, unless it asks.
if meson.is_subproject()
  wants_tool = get_option('tool').disable_auto_if(true)
  wants_tests = get_option('tests').disable_auto_if(true)
  wants_benchmarks = get_option('benchmarks').disable_auto_if(true)
else
  wants_tool = get_option('tool')
  wants_tests = get_option('tests')
  wants_benchmarks = get_option('benchmarks')
endif

# The kernels are tuned at -O2, which also builds faster than the -O3 of a release build.
optimization = get_option('optimization') == '3' ? ['optimization=2'] : []

# The tool and the bindings only pass values on, so they are optimised lightly.
light = get_option('optimization') == '3' ? ['optimization=1'] : []

# Most of a source's compile time goes on library code that its neighbours need too, so sources
# that use the same headers are compiled as one unit.
one_unit = ['unity=on', 'unity_size=100']

subdir('src')
if not meson.is_subproject()
  subdir('packaging')
endif
subdir('tool')
subdir('python')
subdir('examples')
subdir('tests')
subdir('bench')
