# Every notebook on the starter set with small local models: no key, and no data to download.
defaults:
  # To use your own models in every notebook, edit this block. A served one is written as
  # { spec: openai:qwen3, base_url: "http://127.0.0.1:8000/v1" }. Below, `model_limit` and
  # `limit` keep the run short.
  models: [hf:HuggingFaceTB/SmolLM2-135M-Instruct, hf:HuggingFaceTB/SmolLM2-360M-Instruct]
  vision_models: [hf:HuggingFaceTB/SmolVLM-256M-Instruct] # for cases with images
  judge: nli:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli # grades open answers
  assessor: hf:HuggingFaceTB/SmolVLM-256M-Instruct # rates consultations; null takes the judge
  patient: hf:HuggingFaceTB/SmolLM2-360M-Instruct
  patient_models: [hf:HuggingFaceTB/SmolLM2-135M-Instruct, hf:HuggingFaceTB/SmolLM2-360M-Instruct]
  max_tokens: null # of a reply: short for an hf: model, and 2048 for a served one
  rounds: 2 # of a consultation; the papers allow 6 to 14
  controls: 1 # cases on which a judge is checked

  note: "A demonstration: too few cases, and models too small, to say anything about either."
  language: en # these models speak no Chinese
  seed: 0

notebooks:
  00_start_here:
    limit: 2
  01_datasets:
  02_baselines:
    dataset:
      - { spec: starter_mcq, limit: 4 }
      - { spec: starter_history, limit: 2 }
      - { spec: starter_analysis, limit: 2 }
    limit: 3
  03_openqa_prompting:
    model_limit: 1
    settings: [zero-shot, one-shot, kag]
    limit: 4
  04_mcq_prompting:
    limit: 3
  05_metric_study: # on answers that 03 has cached
    model_limit: 1
    settings: [zero-shot, one-shot, kag]
    limit: 2
  06_judge_agreement:
  07_attention:
    examples: package:skimage/data/retina.jpg
    limit: 3
    max_tokens: 12
  08_consultation_strategies: # without `cues`: the starter set has no photos to train on
    strategies: [general-complaint, all-complaints, dialogue, dialogue-image, rationale]
    limit: 2
    history_rounds: 3
    seed: 10 # so that one of the two has a photo
  09_temperaments:
    fact_checker: default
    limit: 2
  10_app_iterations:
    model_limit: 1
    limit: 2
    ablation_limit: 1
    questions: 2
    diseases: 3
    temperament_dataset: null
  11_live_consultation:
  12_tests_and_checklists:
    model_limit: 1
    labels: null
  13_ranking_and_audit:
    limit: 8 # 02_baselines has asked the first four
  14_errors_and_robustness: # mostly on answers and verdicts that are cached by now
    settings: [zero-shot, one-shot]
    second_judge:
      { spec: "nli:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli", threshold: 0.5, name: stricter }
    limit: 2
