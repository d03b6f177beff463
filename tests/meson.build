catch2_dep = dependency('catch2', required: wants_tests)
python = find_program('python3', required: wants_tests)
if not catch2_dep.found() or not python.found()
  subdir_done()
endif

# The slow tests run only with `meson test --setup slow`.
add_test_setup('routine', exclude_suites: 'slow', is_default: true)
add_test_setup('slow', env: {'ECMATH_SLOW': '1'})

variables = {
  'CXX': ' '.join(cpp.cmd_array() + homebrew_flags),
  'PYTHONDONTWRITEBYTECODE': '1',
}

catch2_main = static_library('catch2_main', 'support/main.cpp', dependencies: catch2_dep,
  override_options: 'optimization=0')

# Catch2's assertions are slow to optimise. The tool's tests cover the same code at -O2.
test_optimization = get_option('optimization') == '3' ? ['optimization=1'] : []

units = {
  'binary_counts': [
    'count/binary_count_test.cpp',
    'generate/binary_generator_test.cpp',
    'generate/early_abort_test.cpp',
    'generate/search_test.cpp',
    'padic/unramified_ring_test.cpp',
  ],
  'binary_fields': [
    'curve/any_curve_test.cpp',
    'curve/binary_curve_test.cpp',
    'curve/binary_group_test.cpp',
    'field/binary_field_test.cpp',
    'field/element_interface_test.cpp',
  ],
  'prime_curves': [
    'analysis/analysis_test.cpp',
    'audit/audit_test.cpp',
    'cm/class_polynomial_test.cpp',
    'core/factor_test.cpp',
    'count/generic_sea_test.cpp',
    'count/modular_cache_test.cpp',
    'count/prime_count_test.cpp',
    'count/tiled_search_test.cpp',
    'curve/described_curve_test.cpp',
    'curve/prime_curve_test.cpp',
    'generate/cm_test.cpp',
    'generate/prime_search_test.cpp',
    'io/foreign_files_test.cpp',
    'io/formats_test.cpp',
    'io/mutation_test.cpp',
    'io/spellings_test.cpp',
  ],
  'extension_fields': [
    'count/counter_test.cpp',
    'count/extension_count_test.cpp',
    'field/extension_field_test.cpp',
  ],
  'fixed_fields': ['field/fixed_prime_field_test.cpp'],
  'polynomials': [
    'polynomial/any_field_test.cpp',
    'polynomial/quotient_ring_test.cpp',
    'polynomial/transforms_test.cpp',
  ],
  'proofs': [
    'prove/certificate_test.cpp',
    'prove/montgomery_test.cpp',
  ],
  'groups': ['curve/group_test.cpp'],
  'tasks': ['tasks/tasks_test.cpp'],
  'genus_two': ['genus2/genus2_test.cpp'],
  'genus_two_counts': ['genus2/count_test.cpp', 'genus2/jacobian_test.cpp'],
  'ladders': [
    'field/special_fields_test.cpp',
    'kummer/gaudry_ladder_test.cpp',
    'kummer/jacobian_map_test.cpp',
    'kummer/ladder_costs_test.cpp',
    'kummer/montgomery_ladder_test.cpp',
    'kummer/printing_test.cpp',
  ],
}

# A file's cases must exist, but its slow ones need not. The two versions default oppositely.
is_catch2_v3 = catch2_dep.version().version_compare('>= 3')
need_cases = is_catch2_v3 ? [] : ['--warn', 'NoTests']
allow_none = is_catch2_v3 ? ['--allow-running-no-tests'] : []

fs = import('fs')
programs = []
foreach name, sources : units
  program = executable(name, sources,
    cpp_args: ['-DECMATH_CHECKED', '-DECMATH_SOURCE_DIR="@0@"'.format(meson.project_source_root())],
    dependencies: [ecmath_compiled_dep, catch2_dep],
    link_with: catch2_main,
    override_options: one_unit + test_optimization,
  )
  programs += program
  foreach source : sources
    # With -#, Catch2 tags each case with the name of its file.
    test(fs.stem(source), program, args: ['-#', '[#@0@]~[.]'.format(fs.stem(source)), need_cases],
      suite: 'library', timeout: 600)
  endforeach
  test(name + '_slow', program, args: ['[slow]', allow_none], suite: 'slow', timeout: 0)
endforeach

programs += executable('concurrent_calls', 'portability/concurrent_calls.cpp',
  dependencies: ecmath_compiled_dep, override_options: 'optimization=0')
test('concurrent_calls', programs[-1], suite: 'portability', timeout: 600)

# scripts/portability builds one of these two.
alias_target('library-tests', programs)
executable('concurrent_calls_header_only', 'portability/concurrent_calls.cpp',
  dependencies: ecmath_dep, build_by_default: false)

modules = ['packaging/test_packaging.py', 'packaging/test_scripts.py']
if tool_targets.length() > 0
  variables += {'ECMATH': tool.full_path(), 'ECMATH_BUILD_DIR': meson.project_build_root()}
  modules += [
    'tool/test_analysis.py',
    'tool/test_check.py',
    'tool/test_constants.py',
    'tool/test_check_pairing.py',
    'tool/test_classpoly.py',
    'tool/test_cm.py',
    'tool/test_cm_families.py',
    'tool/test_convert.py',
    'tool/test_count.py',
    'tool/test_extension_fields.py',
    'tool/test_false_passes.py',
    'tool/test_field.py',
    'tool/test_folders.py',
    'tool/test_foreign_proofs.py',
    'tool/test_generate.py',
    'tool/test_group.py',
    'tool/test_implementers.py',
    'tool/test_input.py',
    'tool/test_genus2.py',
    'tool/test_genus2_counts.py',
    'tool/test_ladder.py',
    'tool/test_long_runs.py',
    'tool/test_lost_results.py',
    'tool/test_manual.py',
    'tool/test_mul.py',
    'tool/test_older_cpus.py',
    'tool/test_no_answer.py',
    'tool/test_plain_answers.py',
    'tool/test_prime_fields.py',
    'tool/test_procedures.py',
    'tool/test_prove.py',
    'tool/test_traces.py',
    'tool/test_verdicts.py',
    'tool/test_weak.py',
    'tool/test_stored.py',
  ]
  test('test_arkworks', python, args: ['-m', 'unittest', 'discover', '-v', '-p', 'test_arkworks.py'],
    workdir: meson.current_source_dir() / 'tool', depends: tool_targets, env: variables,
    suite: 'slow', timeout: 0)
  test('fuzz', find_program('fuzz/run.sh'), depends: tool_targets, env: variables, suite: 'slow',
    timeout: 900)
endif
foreach module : modules
  folder = fs.parent(module)
  test(fs.stem(module), python,
    args: ['-m', 'unittest', 'discover', '-v', '-p', fs.name(module)],
    workdir: meson.current_source_dir() / folder,
    depends: tool_targets, env: variables, suite: folder, timeout: 900,
    priority: folder == 'packaging' ? 1 : 0)
endforeach

if python_targets.length() > 0 and tool_targets.length() > 0
  search_path = [python_package_path, meson.current_source_dir() / 'tool']
  foreach module, suite : {
    'test_curves.py': 'python',
    'test_jacobians.py': 'python',
    'test_interface.py': 'python',
    'test_objects.py': 'python',
    'test_running.py': 'python',
    'test_tasks.py': 'python',
    'test_sage.py': 'slow',
    'test_wheel.py': 'slow',
  }
    test('python_' + fs.stem(module), interpreter,
      args: ['-m', 'unittest', 'discover', '-v', '-p', module],
      workdir: meson.current_source_dir() / 'python',
      depends: [tool_targets, python_targets],
      env: variables + {'PYTHONPATH': ':'.join(search_path)},
      suite: suite, timeout: suite == 'slow' ? 0 : 900)
  endforeach
endif

# These compile their own programs, with flags of their own. The longest tests start first.
foreach name, script : {
  'binary_policies': 'compile_errors/binary_policies.sh',
  'constant_time': 'constant_time/run.sh',
  'ladder_flags': 'kummer/compiler_flags.sh',
  'own_field': 'compile_errors/own_field.sh',
}
  test(name, find_program(script), env: variables, suite: 'compilers', timeout: 900, priority: 1)
endforeach
test('constant_time_memory', find_program('constant_time/run.sh'), args: 'memory', env: variables,
  suite: 'compilers', timeout: 900, priority: 1)
test('constant_time_full', find_program('constant_time/run.sh'), args: 'full', env: variables,
  suite: 'slow', timeout: 0)
