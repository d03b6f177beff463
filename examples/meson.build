if wants_tests.disabled()
  subdir_done()
endif

# Unoptimised, they build faster, and they keep the kernels correct at -O0. These compute too much:
optimised = ['ssrf_conjecture']
# This one keeps the header-only route true.
header_only = ['generate_binary_curve']

foreach name : [
  'audit_curve',
  'binary_arithmetic',
  'compare_lifters',
  'convert_curve',
  'count_genus_two',
  'count_points',
  'count_prime_curve',
  'custom_generator',
  'extension_fields',
  'fresh_kummer_surface',
  'generate_binary_curve',
  'generate_pairing_curve',
  'generate_prime_order_curve',
  'key_exchange',
  'own_ladders',
  'polynomials',
  'ssrf_conjecture',
  'task_calls',
  'work_in_the_group',
]
  example = executable(name, name + '.cpp',
    dependencies: name in header_only ? ecmath_dep : ecmath_compiled_dep,
    override_options: name in optimised ? 'optimization=1' : 'optimization=0')
  test(name, example, suite: 'examples', timeout: 300)
endforeach

# The files of docs/how-to/write-a-policy.md.
test('policies', executable('check_policies', 'policies/check.cpp',
  dependencies: ecmath_compiled_dep, override_options: 'optimization=0'), suite: 'examples')

google_benchmark = dependency('benchmark', required: false)
if google_benchmark.found()
  test('benchmark_policies',
    executable('benchmark_policies', 'policies/benchmark.cpp',
      dependencies: [ecmath_compiled_dep, google_benchmark], override_options: optimization),
    args: '--benchmark_min_time=0.001', suite: 'examples')
else
  test('benchmark_policies', find_program('sh'),
    args: ['-c', 'echo "SKIPPED: Google Benchmark is not installed"; exit 77'], suite: 'examples')
endif
