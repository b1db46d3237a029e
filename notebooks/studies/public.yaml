# The committed gallery: published outputs and local models, sized for two CPU cores.
defaults:
  note: Small models on a sample of each benchmark; these are not the published benchmarks' scores.
  models: [hf:HuggingFaceTB/SmolLM2-135M-Instruct, hf:HuggingFaceTB/SmolLM2-360M-Instruct]
  vision_models: [hf:HuggingFaceTB/SmolVLM-256M-Instruct]
  patient: hf:HuggingFaceTB/SmolLM2-360M-Instruct
  assessor: hf:HuggingFaceTB/SmolVLM-256M-Instruct
  judge: default
  max_tokens: 96
  seed: 0

notebooks:
  01_datasets:
    note: >-
      Counts of the local copy of each benchmark, which for some is a leading slice. Where a panel
      is model-labelled, this small model calls nearly everything a diagnosis: do not quote it.
    dataset: [medqa, medqa_cn, medmcqa, pubmedqa, mmlu_med, cmexam]
    image_dataset: [vqa_rad, slake]
    open_dataset: [kqa, cmb_clin, starter] # only the last names its subjects
    models: hf:HuggingFaceTB/SmolLM2-135M-Instruct
    limit: 30

  02_baselines:
    note: Published outputs of capable models, scored here with no model call.
    published:
      - { spec: medagentsbench_medqa, name: MedQA }
      - { spec: medagentsbench_medmcqa, name: MedMCQA }
      - { spec: medagentsbench_pubmedqa, name: PubMedQA }
      - { spec: medagentsbench_mmlu, name: MMLU }
      - { spec: worldmedqa_v, name: WorldMedQA-V }
    limit: null

  03_openqa_prompting:
    <<: &open_answers
      note: The judge is not validated on such rubrics, and gives some credit for copying the case.
      dataset: starter
      models: &granite # served by llama.cpp: see figures/public/README.md
        spec: openai:granite-3.3-2b-instruct
        name: granite-3.3-2b (Q4_0)
        base_url: http://127.0.0.1:8081/v1
        concurrency: 4
        timeout: 1800
      settings: [zero-shot, one-shot, kag]
      max_tokens: 1536
      limit: 12

  04_mcq_prompting:
    note: >-
      Published outputs, scored here with no model call. These text questions were picked as hard
      for such models, so they say little about prompts in general.
    published: medqa_hard
    limit: null

  05_metric_study:
    <<: *open_answers

  06_judge_agreement:
    note: >-
      K-QA's labels are by three physicians. Fitted on these pairs: one threshold each for the
      default (v2) and mDeBERTa, and eight numbers for the older offline judge.
    dataset: kqa
    judge: [default, offline-v1, nli:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli]
    jury: false

  07_attention:
    note: A small model, not the paper's LLaVA. Image splitting is off, so an image is 64 tokens.
    groups: { natural (COCO): coco, medical (VQA-RAD): vqa_rad }
    limit: 100
    max_tokens: 16

  08_consultation_strategies:
    dataset: pad_ufes_20
    cue_data: pad_ufes_20
    strategies: [general-complaint, all-complaints, dialogue, dialogue-image, rationale, cues]
    rounds: 4
    max_tokens: 48
    limit: 24
    history_limit: 4
    published: [craft_md, ai_hospital]
    other_assessors: hf:HuggingFaceTB/SmolLM2-360M-Instruct

  09_temperaments:
    <<: &consultations
      note: >-
        A 2B model plays both sides for a sample of the model-written starter patients. Diagnoses
        are matched by rules alone.
      dataset: starter_patients
      models: *granite
      vision_models: null
      patient: *granite
      judge: null # a 2B assessor accepts wrong diagnoses
      assessor: null
      max_tokens: 512
      limit: 6
    rounds: 14

  10_app_iterations:
    <<: *consultations
    guidelines: medquad
    ddxplus: true
    ablation_limit: 0
    temperament_dataset: null

  12_tests_and_checklists:
    dataset: agentclinic
    models: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    rounds: 4
    max_tokens: 48
    limit: 8

  13_ranking_and_audit: # no model is called
    note: Published output, marked here against the exam's key. No model was run.
    dataset: medagentsbench_medqa
    answers: published
    limit: null

  14_errors_and_robustness:
    dataset: kqa
    second_judge: nli:MoritzLaurer/mDeBERTa-v3-base-mnli-xnli
    labeller: hf:HuggingFaceTB/SmolLM2-360M-Instruct
    limit: 12
