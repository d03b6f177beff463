tool_targets = []
if not cpp.has_header('CLI/CLI.hpp', args: homebrew_flags, required: wants_tool)
  subdir_done()
endif

commands = [
  'check.cpp',
  'classpoly.cpp',
  'cm.cpp',
  'constants.cpp',
  'convert.cpp',
  'count.cpp',
  'extend.cpp',
  'field.cpp',
  'generate.cpp',
  'info.cpp',
  'isogenies.cpp',
  'ladder.cpp',
  'log.cpp',
  'modpoly.cpp',
  'mul.cpp',
  'pairing.cpp',
  'points.cpp',
  'prove.cpp',
  'traces.cpp',
  'weak.cpp',
]
shared_by_commands = [
  'cache_options.cpp',
  'curve_input.cpp',
  'manual.cpp',
  'messages.cpp',
  'option_values.cpp',
  'output.cpp',
  'process.cpp',
  'search_options.cpp',
]

# CLI11 stays in a unit of its own.
parts = static_library('commands', commands + shared_by_commands,
  dependencies: ecmath_compiled_dep, override_options: one_unit + light)

# Commands register themselves, so nothing refers to them.
tool = executable('ecmath', 'main.cpp', link_whole: parts, dependencies: ecmath_compiled_dep,
  override_options: light, install: true)
tool_targets += tool

if meson.can_run_host_binaries()
  data = get_option('datadir')
  foreach name, recipe : {
    'ecmath.1': [['manual'], get_option('mandir') / 'man1'],
    '_ecmath': [['completion', 'zsh'], data / 'zsh/site-functions'],
    'ecmath.fish': [['completion', 'fish'], data / 'fish/vendor_completions.d'],
    'ecmath.bash': [['completion', 'bash'], data / 'bash-completion/completions'],
  }
    tool_targets += custom_target(name, output: name, command: [tool, recipe[0]], capture: true,
      install: true, install_dir: recipe[1])
  endforeach
endif
