"""Settings and corrections as data: to store, to send to a worker, and to use on other files."""

from broadsheet.template.data import options_from_data, options_to_data
from broadsheet.template.file import load_template, read_template, write_template

__all__ = ["load_template", "options_from_data", "options_to_data", "read_template", "write_template"]
