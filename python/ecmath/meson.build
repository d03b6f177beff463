python_targets += interpreter.extension_module('_core', bindings,
  dependencies: [ecmath_compiled_dep, nanobind_dep, python_dep.as_system()],
  link_with: nanobind,
  override_options: one_unit + light,
  gnu_symbol_visibility: 'hidden',
  subdir: 'ecmath',
  install: true,
  install_tag: 'python-runtime',
)

package_files = [
  '__init__.py',
  '_audit.py',
  '_cm.py',
  '_constants.py',
  '_core.pyi',
  '_count.py',
  '_curve.py',
  '_errors.py',
  '_facts.py',
  '_field.py',
  '_generate.py',
  '_genus2.py',
  '_integers.py',
  '_isogeny.py',
  '_jacobians.py',
  '_ladders.py',
  '_loading.py',
  '_maps.py',
  '_point.py',
  '_polynomial.py',
  '_prove.py',
  '_record.py',
  '_running.py',
  '_sage.py',
  '_sage_names.py',
  '_search.py',
  '_sources.py',
  '_text.py',
  'py.typed',
]
interpreter.install_sources(package_files, subdir: 'ecmath', pure: false)

# With copies beside the module, the tests import the package from the build directory.
foreach name : package_files
  configure_file(input: name, output: name, copy: true)
endforeach
