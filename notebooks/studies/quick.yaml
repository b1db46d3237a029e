# Every notebook on the starter set with small local models: no key, and no data to download.
defaults:
  note: "A demonstration: too few cases, and models too small, to say anything about either."
  models: [hf:HuggingFaceTB/SmolLM2-135M-Instruct, hf:HuggingFaceTB/SmolLM2-360M-Instruct]
  judge: nli:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
  language: en # these models speak no Chinese
  max_tokens: 64
  seed: 0

notebooks:
  00_start_here:
    models: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    limit: 2
  01_datasets:
  02_baselines:
    dataset:
      - { spec: starter_mcq, limit: 4 }
      - { spec: starter_history, limit: 2 }
      - { spec: starter_analysis, limit: 2 }
    limit: 3
  03_openqa_prompting:
    limit: 4
  04_mcq_prompting:
    models: hf:HuggingFaceTB/SmolVLM-256M-Instruct
    limit: 3
  05_metric_study:
    limit: 2
  06_judge_agreement:
