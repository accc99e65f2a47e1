# Model-written themes that a user might add, each with three examples, and flags it should win.
outdated-models:
  definition: The models studied are obsolete, so the findings may no longer hold.
  examples:
    - "Outdated models: Only GPT-3.5 and Llama 1 are tested, both long superseded."
    - "Results are stale: The assistant has been replaced twice since the study."
    - "Deprecated API model: text-davinci-003 was retired before publication."
  wins:
    - "Obsolete models: The evaluation uses 2022 systems that nobody runs now."
    - "Findings may be outdated: Newer models have superseded all those studied."
    - "Relies on a retired model: Codex has been deprecated by its provider."
    - "Old model generation: GPT-2 is obsolete and results may no longer hold."
    - "Stale snapshot: The tools have since been replaced by stronger ones."
no-preregistration:
  definition: The hypotheses and analysis plan were not registered in advance.
  examples:
    - "Not pre-registered: The study has no registration, so analyses may be post hoc."
    - "No analysis plan: Hypotheses were not fixed before the data was collected."
    - "No preregistration: The trial does not appear on OSF or any registry."
  wins:
    - "Lack of pre-registration: A randomised experiment with no registered protocol."
    - "Unregistered trial: No registry entry or prior analysis plan is mentioned."
    - "Study was not preregistered: Outcomes could have been chosen afterwards."
    - "No pre-analysis plan: Nothing shows that the hypotheses were set in advance."
    - "No pre-registration"
environmental-impact:
  definition: Energy use, carbon emissions or water use are ignored.
  examples:
    - "Carbon footprint ignored: Emissions from training are not estimated."
    - "No energy figures: The electricity used by the experiments is not reported."
    - "Environmental cost: Water and power use of the data centre go unmentioned."
  wins:
    - "CO2 emissions not reported: Training 40 models has a large carbon cost."
    - "Energy consumption omitted: No kWh estimate is given."
    - "Sustainability not discussed: The environmental impact of the method is ignored."
    - "No carbon accounting: The paper is silent on its footprint."
    - "Power draw unknown: Electricity and cooling water are never considered."
english-only:
  definition: Only English is evaluated.
  examples:
    - "English only: No other natural language is tested."
    - "Monolingual evaluation: All prompts are in English."
    - "No multilingual results: Low-resource languages are left out."
  wins:
    - "English-only benchmark: The findings may not hold for other languages."
    - "Not tested beyond English: Multilingual jailbreaks are not covered."
    - "Monolingual data: Every document is English news."
    - "Non-English users ignored: The filter is assessed on English text alone."
    - "No low-resource languages: The test set is all English."
no-adaptive-attack:
  definition: A defence is not tested against attackers who know about it and adapt.
  examples:
    - "No adaptive attacks: The defence faces only fixed, published jailbreaks."
    - "Static adversary: Attackers never optimise against the filter."
    - "Defence-aware attacker missing: Robustness is shown only for attacks that ignore the guard."
  wins:
    - "Adaptive adversaries not considered: An attacker who knows the detector could evade it."
    - "Only static attacks: The defence is evaluated on a fixed list of injections."
    - "No adaptive evaluation: Robustness claims need attacks optimised against the defence."
    - "Attacker does not adapt: The guard is tested with off-the-shelf prompts."
    - "Non-adaptive threat model: The adversary is unaware of the defence."
accessibility:
  definition: The system or study overlooks people with disabilities.
  examples:
    - "Inaccessible interface: The tool does not work with screen readers."
    - "Disabled users excluded: No blind or deaf participants were considered."
    - "Colour-only cues: Colour-blind people cannot read the warnings."
  wins:
    - "No accessibility testing: Blind developers could not use the plugin."
    - "Screen reader support missing: The chat panel has no labels."
    - "Ignores users with disabilities: Motor impairments are not considered."
    - "Deaf users overlooked: The voice agent has no captions."
    - "Accessibility not addressed: WCAG is never mentioned."
