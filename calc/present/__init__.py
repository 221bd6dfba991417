"""Floor 4: the sentences, sheets, pictures and charts of every result. No widgets."""

from calc.present import sheets as sheets  # It holds the default forms of every result.
