# Multiple-choice questions about a patient. A key of several letters needs them all.
# Model-written and not clinically validated. For research, not for clinical use.
provenance: Model-written; not clinically validated.
cases:
  - id: mcq-cholangitis-en
    unit: mcq-cholangitis
    language: en
    subject: Digestive
    question_type: Diagnosis
    question: >-
      A 68-year-old woman with gallstones has had right upper abdominal pain, rigors and jaundice
      for 1 day. Her temperature is 39.4 °C. Ultrasound shows a 14 mm common bile duct. What is
      the most likely diagnosis?
    options:
      A: "Acute viral hepatitis"
      B: "Acute cholecystitis"
      C: "Acute cholangitis"
      D: "Pyogenic liver abscess"
      E: "Perforated duodenal ulcer"
    answer: C

  - id: mcq-cholangitis-zh
    unit: mcq-cholangitis
    language: zh
    subject: Digestive
    question_type: Diagnosis
    question: >-
      女性，68岁，有胆石症病史。右上腹痛、寒战、黄疸1天，体温39.4 ℃。超声示胆总管内径14 mm。最可能的诊断是
    options:
      A: "急性病毒性肝炎"
      B: "急性胆囊炎"
      C: "急性胆管炎"
      D: "细菌性肝脓肿"
      E: "十二指肠溃疡穿孔"
    answer: C

  - id: mcq-pylori-test-of-cure-en
    unit: mcq-pylori-test-of-cure
    language: en
    subject: Digestive
    question_type: Investigation
    question: >-
      A 35-year-old man with a duodenal ulcer finished Helicobacter pylori eradication treatment 6
      weeks ago. He has taken no medicines since and feels well. Which test is best to confirm
      eradication?
    options:
      A: "Urea breath test"
      B: "Serum H. pylori antibody"
      C: "Fasting serum gastrin"
      D: "Barium meal"
      E: "Faecal occult blood test"
    answer: A

  - id: mcq-pylori-test-of-cure-zh
    unit: mcq-pylori-test-of-cure
    language: zh
    subject: Digestive
    question_type: Investigation
    question: >-
      男性，35岁，十二指肠溃疡。6周前完成幽门螺杆菌根除治疗，此后未服药，现无不适。判断是否根除的首选检查是
    options:
      A: "尿素呼气试验"
      B: "血清幽门螺杆菌抗体"
      C: "空腹血清胃泌素"
      D: "上消化道钡餐"
      E: "粪便隐血试验"
    answer: A

  - id: mcq-tension-pneumothorax-en
    unit: mcq-tension-pneumothorax
    language: en
    subject: Respiratory
    question_type: Treatment
    question: >-
      A 23-year-old man has sudden right chest pain and severe breathlessness. His blood pressure
      is 78/46 mmHg and his trachea is pushed to the left. The right chest is hyperresonant, with
      no breath sounds. What should be done first?
    options:
      A: "Urgent CT of the chest"
      B: "Non-invasive positive pressure ventilation"
      C: "Intravenous noradrenaline"
      D: "Nebulised salbutamol"
      E: "Needle decompression of the chest"
    answer: E

  - id: mcq-tension-pneumothorax-zh
    unit: mcq-tension-pneumothorax
    language: zh
    subject: Respiratory
    question_type: Treatment
    question: >-
      男性，23岁。突发右侧胸痛伴严重呼吸困难。血压78/46 mmHg，气管左移，右胸叩诊鼓音，呼吸音消失。首先应采取的措施是
    options:
      A: "急诊胸部CT"
      B: "无创正压通气"
      C: "静脉应用去甲肾上腺素"
      D: "雾化吸入沙丁胺醇"
      E: "胸腔穿刺减压"
    answer: E

  - id: mcq-ethambutol-en
    unit: mcq-ethambutol
    language: en
    subject: Respiratory
    question_type: Knowledge
    question: >-
      A 46-year-old man has been treated for pulmonary tuberculosis for 7 weeks. He now has
      blurred vision and difficulty telling red from green. Which drug is the most likely cause?
    options:
      A: "Isoniazid"
      B: "Rifampicin"
      C: "Pyrazinamide"
      D: "Ethambutol"
      E: "Pyridoxine"
    answer: D

  - id: mcq-ethambutol-zh
    unit: mcq-ethambutol
    language: zh
    subject: Respiratory
    question_type: Knowledge
    question: >-
      男性，46岁。因肺结核接受治疗7周，现出现视物模糊、红绿色辨别困难。最可能引起该表现的药物是
    options:
      A: "异烟肼"
      B: "利福平"
      C: "吡嗪酰胺"
      D: "乙胺丁醇"
      E: "维生素B₆"
    answer: D

  - id: mcq-aortic-stenosis-en
    unit: mcq-aortic-stenosis
    language: en
    subject: Circulatory
    question_type: Diagnosis
    question: >-
      A 76-year-old man faints while climbing stairs. He has a slow-rising carotid pulse and a
      harsh ejection systolic murmur in the right second intercostal space that radiates to the
      neck. What is the most likely diagnosis?
    options:
      A: "Mitral regurgitation"
      B: "Aortic stenosis"
      C: "Hypertrophic cardiomyopathy"
      D: "Mitral stenosis"
      E: "Ventricular septal defect"
    answer: B

  - id: mcq-aortic-stenosis-zh
    unit: mcq-aortic-stenosis
    language: zh
    subject: Circulatory
    question_type: Diagnosis
    question: >-
      男性，76岁。上楼时晕厥。查体：颈动脉搏动上升缓慢，胸骨右缘第2肋间闻及粗糙的收缩期喷射性杂音，向颈部传导。最可能的诊断是
    options:
      A: "二尖瓣关闭不全"
      B: "主动脉瓣狭窄"
      C: "肥厚型心肌病"
      D: "二尖瓣狭窄"
      E: "室间隔缺损"
    answer: B

  - id: mcq-heart-failure-drugs-en
    unit: mcq-heart-failure-drugs
    language: en
    subject: Circulatory
    question_type: Treatment
    question: >-
      A 62-year-old woman has stable chronic heart failure with an ejection fraction of 30%. Her
      blood pressure, renal function and potassium are normal. Which drugs improve her survival?
      Select all that apply.
    options:
      A: "Bisoprolol"
      B: "Diltiazem"
      C: "Spironolactone"
      D: "Digoxin"
      E: "Dapagliflozin"
    answer: ACE

  - id: mcq-heart-failure-drugs-zh
    unit: mcq-heart-failure-drugs
    language: zh
    subject: Circulatory
    question_type: Treatment
    question: >-
      女性，62岁。慢性心力衰竭，病情稳定，射血分数30%，血压、肾功能及血钾正常。可改善其生存的药物有（多选）
    options:
      A: "比索洛尔"
      B: "地尔硫䓬"
      C: "螺内酯"
      D: "地高辛"
      E: "达格列净"
    answer: ACE

  - id: mcq-placenta-praevia-en
    unit: mcq-placenta-praevia
    language: en
    subject: Female reproductive
    question_type: Investigation
    question: >-
      A 33-year-old woman at 32 weeks of pregnancy, with one earlier caesarean delivery and no
      antenatal care, has painless vaginal bleeding. Her vital signs and the fetal heart rate are
      normal, and the uterus is soft. Which examination should be done first to find the cause?
    options:
      A: "Digital vaginal examination"
      B: "Pelvic CT"
      C: "Amniocentesis"
      D: "Obstetric ultrasound"
      E: "Oxytocin challenge test"
    answer: D

  - id: mcq-placenta-praevia-zh
    unit: mcq-placenta-praevia
    language: zh
    subject: Female reproductive
    question_type: Investigation
    question: >-
      女性，33岁。妊娠32周，有1次剖宫产史，未行产检。出现无痛性阴道流血，生命体征及胎心率正常，子宫软。为明确病因，首选的检查是
    options:
      A: "阴道指检"
      B: "盆腔CT"
      C: "羊膜腔穿刺"
      D: "产科超声"
      E: "缩宫素激惹试验"
    answer: D

  - id: mcq-uterine-atony-en
    unit: mcq-uterine-atony
    language: en
    subject: Female reproductive
    question_type: Diagnosis
    question: >-
      A 30-year-old woman loses 900 mL of blood soon after the vaginal birth of a 4200 g baby. The
      placenta is complete and the blood clots. The uterus is soft and above the umbilicus, and
      bleeding slows with massage. What is the most likely cause?
    options:
      A: "Uterine atony"
      B: "Cervical laceration"
      C: "Retained placental tissue"
      D: "Coagulation disorder"
      E: "Uterine inversion"
    answer: A

  - id: mcq-uterine-atony-zh
    unit: mcq-uterine-atony
    language: zh
    subject: Female reproductive
    question_type: Diagnosis
    question: >-
      女性，30岁。经阴道分娩一体重4200 g的婴儿后不久出血900 mL。胎盘完整，血液可凝固。子宫软，宫底位于脐上，按摩后出血减少。最可能的原因是
    options:
      A: "子宫收缩乏力"
      B: "宫颈裂伤"
      C: "胎盘残留"
      D: "凝血功能障碍"
      E: "子宫内翻"
    answer: A

  - id: mcq-hyperkalaemia-en
    unit: mcq-hyperkalaemia
    language: en
    subject: Urinary
    question_type: Treatment
    question: >-
      A 59-year-old man on haemodialysis has missed two treatments and feels weak. His potassium
      is 7.4 mmol/L, and the ECG shows peaked T waves and wide QRS complexes. Which drug should be
      given first?
    options:
      A: "Intravenous furosemide"
      B: "Intravenous calcium gluconate"
      C: "Oral sodium zirconium cyclosilicate"
      D: "Intravenous sodium bicarbonate"
      E: "Oral spironolactone"
    answer: B

  - id: mcq-hyperkalaemia-zh
    unit: mcq-hyperkalaemia
    language: zh
    subject: Urinary
    question_type: Treatment
    question: >-
      男性，59岁，维持性血液透析。漏透2次后出现乏力，血钾7.4 mmol/L，心电图示T波高尖、QRS波增宽。应首先给予的药物是
    options:
      A: "静脉注射呋塞米"
      B: "静脉注射葡萄糖酸钙"
      C: "口服环硅酸锆钠"
      D: "静脉滴注碳酸氢钠"
      E: "口服螺内酯"
    answer: B

  - id: mcq-glomerular-haematuria-en
    unit: mcq-glomerular-haematuria
    language: en
    subject: Urinary
    question_type: Knowledge
    question: >-
      A 21-year-old man has tea-coloured urine 1 day after a sore throat. Which urine findings
      would point to a glomerular source of bleeding? Select all that apply.
    options:
      A: "Visible blood clots"
      B: "Red cell casts"
      C: "Calcium oxalate crystals"
      D: "Dysmorphic red cells"
      E: "Positive nitrite"
    answer: BD

  - id: mcq-glomerular-haematuria-zh
    unit: mcq-glomerular-haematuria
    language: zh
    subject: Urinary
    question_type: Knowledge
    question: >-
      男性，21岁。咽痛1天后出现浓茶色尿。提示血尿来源于肾小球的尿液检查结果有（多选）
    options:
      A: "肉眼可见血块"
      B: "红细胞管型"
      C: "草酸钙结晶"
      D: "变形红细胞"
      E: "亚硝酸盐阳性"
    answer: BD

  - id: mcq-thunderclap-headache-en
    unit: mcq-thunderclap-headache
    language: en
    subject: Nervous
    question_type: Investigation
    question: >-
      A 49-year-old woman developed the worst headache of her life within seconds, 2 hours ago,
      and vomited. She has a stiff neck and no fever. Which test should be done first?
    options:
      A: "Lumbar puncture"
      B: "Electroencephalography"
      C: "Non-contrast head CT"
      D: "Transcranial Doppler ultrasound"
      E: "Cervical spine X-ray"
    answer: C

  - id: mcq-thunderclap-headache-zh
    unit: mcq-thunderclap-headache
    language: zh
    subject: Nervous
    question_type: Investigation
    question: >-
      女性，49岁。2小时前突发平生最剧烈的头痛，数秒内达高峰，伴呕吐。查体：颈项强直，无发热。首选的检查是
    options:
      A: "腰椎穿刺"
      B: "脑电图"
      C: "头颅CT平扫"
      D: "经颅多普勒超声"
      E: "颈椎X线片"
    answer: C

  - id: mcq-myasthenia-en
    unit: mcq-myasthenia
    language: en
    subject: Nervous
    question_type: Knowledge
    question: >-
      A 27-year-old woman has drooping eyelids and double vision that worsen through the day and
      improve with rest. Her pupils and tendon reflexes are normal. Repetitive nerve stimulation
      at 3 Hz shows a decrement. What is the most likely target of her autoantibodies?
    options:
      A: "Voltage-gated calcium channels"
      B: "Aquaporin-4 water channels"
      C: "GM1 gangliosides"
      D: "NMDA receptors"
      E: "Acetylcholine receptors"
    answer: E

  - id: mcq-myasthenia-zh
    unit: mcq-myasthenia
    language: zh
    subject: Nervous
    question_type: Knowledge
    question: >-
      女性，27岁。眼睑下垂、复视，晨轻暮重，休息后减轻。瞳孔及腱反射正常。3 Hz重复神经电刺激示波幅递减。其自身抗体最可能针对的是
    options:
      A: "电压门控钙通道"
      B: "水通道蛋白4"
      C: "神经节苷脂GM1"
      D: "NMDA受体"
      E: "乙酰胆碱受体"
    answer: E
