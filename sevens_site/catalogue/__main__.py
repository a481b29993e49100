"""Updates and compiles every catalogue, and starts one for each language code given."""

import sys

from django.utils.translation import to_language

from sevens_site.catalogue import checks, extraction, files


def main(new_languages: list[str]) -> int:
    source = extraction.extract()
    present = {to_language(path.parts[-3]) for path in files.LOCALES.glob("*/*/django.po")}
    failed = False
    for language in sorted(present.union(new_languages)):
        catalog = files.merged(source, files.read(language))
        files.write(language, catalog)
        faults = list(checks.faults(catalog))
        print(*faults, f"{language}: {len(catalog)} messages, {len(faults)} to mend", sep="\n")
        failed |= bool(faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
