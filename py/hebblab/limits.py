"""Every size limit. The page reads these too, and docs/limits.md lists them."""

SIDE = 512  # pixels along one side of a pattern
PATTERNS = 1_000
PATTERN_PIXELS = 32 * SIDE * SIDE  # all patterns together
SWEEPS = 200  # in a lesson's run
DENSE_NEURONS = 2_500  # for settings that need every synapse in memory
MATRIX_ENTRIES = 100_000_000  # for `weights`
EXPORT_NUMBERS = 8_388_608  # in one exported grid
ARCHIVE_BYTES = 200_000_000  # of a lesson, a network or a zip
LINK_CHARACTERS = 32_000
LINK_INFLATED_BYTES = 4_000_000
FILE_BYTES = 100_000_000
PHOTO_PIXELS = 120_000_000
IMAGE_SIDE = 500  # of a perceptron's images
IMAGE_FILES = 20_000
IMAGE_SET_PIXELS = 26_000_000
UNPACKED_BYTES = 1_000_000_000
CLASSES = 100
PERCEPTRON_WEIGHTS = 8_400_000
EXPERIMENT_NEURONS = 2_500
EXHAUSTIVE_NEURONS = 16  # a census of more neurons is sampled
OUTPUT_CHARACTERS = 20_000  # that one run in the Python panel may print
OUTPUT_FIGURES = 40
