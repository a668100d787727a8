"""Convert many generated tables and pages of justified prose, and count the exact results.

cd tests && python -m bench.table_trials [--first SEED] [--count N]
"""

import argparse

from broadsheet.pipeline import convert
from support.table_generator import generated_prose, generated_table


def is_exact(seed):
    pdf, rows = generated_table(seed)
    return [table.rows for table in convert(pdf).tables] == [rows]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--first", type=int, default=100_000, help="seeds below 10,000 are for tests and for tuning")
    parser.add_argument("--count", type=int, default=500)
    args = parser.parse_args()
    seeds = range(args.first, args.first + args.count)
    wrong = [seed for seed in seeds if not is_exact(seed)]
    print(f"tables exact, cell for cell: {args.count - len(wrong)} of {args.count}; wrong seeds: {wrong}")
    false = [seed for seed in seeds if convert(generated_prose(seed)).tables]
    print(f"prose pages with a table: {len(false)} of {args.count}; seeds: {false}")


if __name__ == "__main__":
    main()
