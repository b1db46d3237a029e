# History-taking cases: a brief presentation, and a rubric of what the doctor should ask.
# Model-written and not clinically validated. For research, not for clinical use.
# An English case and its Chinese twin share a `unit`: change both together.
provenance: Model-written; not clinically validated.
cases:
  - id: history-dysphagia-en
    unit: history-dysphagia
    task: history
    language: en
    subject: Digestive
    question: >-
      A 64-year-old man comes to the outpatient clinic with difficulty swallowing for 3 months.
    reference: |
      Present illness: Is it hard to swallow solids, liquids or both? Is it getting worse? Where does food stick? Is swallowing painful? Any regurgitation or vomiting? Heartburn? Hoarseness, or choking on drinks? Any vomiting of blood or black stools?
      Care so far: Have you had an endoscopy or a barium swallow? What treatment have you had, and did it help?
      General state: Have you lost weight? How much can you eat and drink?
      Related history: Do you smoke or drink alcohol? Do you often eat very hot or pickled food? Has anyone in your family had oesophageal or other cancer?
    rubric:
      - section: Present illness
        points: 8.5
        items:
          - {text: "Asks whether solids or liquids are hard to swallow", points: 1.5}
          - {text: "Asks whether the difficulty swallowing is getting worse", points: 1.5}
          - {text: "Asks where food sticks", points: 1}
          - {text: "Asks whether swallowing is painful", points: 1}
          - {text: "Asks about regurgitation or vomiting", points: 1}
          - {text: "Asks about heartburn", points: 0.5}
          - {text: "Asks about hoarseness or choking on drinks", points: 1}
          - {text: "Asks about vomiting blood or black stools", points: 1}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about earlier tests such as endoscopy or a barium swallow", points: 1}
          - {text: "Asks what treatment has been tried", points: 1}
      - section: General state
        points: 2
        items:
          - {text: "Asks about weight loss", points: 1.5}
          - {text: "Asks how much the patient can eat and drink", points: 0.5}
      - section: Related history
        points: 2.5
        items:
          - {text: "Asks about smoking and alcohol", points: 1}
          - {text: "Asks about a habit of eating very hot or pickled food", points: 0.5}
          - {text: "Asks about a family history of cancer", points: 1}

  - id: history-dysphagia-zh
    unit: history-dysphagia
    task: history
    language: zh
    subject: Digestive
    question: >-
      男性，64岁。吞咽困难3个月，门诊就诊。
    reference: |
      现病史：进食固体还是流质时吞咽困难？是否进行性加重？食物梗阻在什么部位？吞咽时疼痛吗？有无食物反流或呕吐？有无烧心？有无声音嘶哑或饮水呛咳？有无呕血或黑便？
      诊疗经过：是否做过胃镜或食管钡餐检查？接受过何种治疗，疗效如何？
      一般情况：体重有无下降？目前进食、饮水量如何？
      相关病史：是否吸烟、饮酒？是否常吃过烫或腌制食物？家族中有无食管癌或其他肿瘤患者？
    rubric:
      - section: 现病史
        points: 8.5
        items:
          - {text: "询问吞咽困难发生于进食固体还是流质时", points: 1.5}
          - {text: "询问吞咽困难是否进行性加重", points: 1.5}
          - {text: "询问食物梗阻的部位", points: 1}
          - {text: "询问有无吞咽疼痛", points: 1}
          - {text: "询问有无食物反流或呕吐", points: 1}
          - {text: "询问有无烧心", points: 0.5}
          - {text: "询问有无声音嘶哑或饮水呛咳", points: 1}
          - {text: "询问有无呕血或黑便", points: 1}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否做过胃镜、食管钡餐等检查", points: 1}
          - {text: "询问接受过何种治疗", points: 1}
      - section: 一般情况
        points: 2
        items:
          - {text: "询问体重有无下降", points: 1.5}
          - {text: "询问进食、饮水量", points: 0.5}
      - section: 相关病史
        points: 2.5
        items:
          - {text: "询问吸烟史和饮酒史", points: 1}
          - {text: "询问有无进食过烫或腌制食物的习惯", points: 0.5}
          - {text: "询问有无肿瘤家族史", points: 1}

  - id: history-bloody-diarrhoea-en
    unit: history-bloody-diarrhoea
    task: history
    language: en
    subject: Digestive
    question: >-
      A 28-year-old woman comes to the outpatient clinic with diarrhoea and blood in the stool for
      2 months.
    reference: |
      Present illness: How many stools do you pass a day? What colour is the blood, and how much is there? Any mucus or pus? Any abdominal pain? Urgency, or a feeling of incomplete emptying? Fever? Joint pain, rash, mouth ulcers or red eyes? Did it follow travel or unclean food?
      Care so far: Have you had stool tests or a colonoscopy? What treatment have you had, and did it help?
      General state: Have you lost weight? Do you feel tired or dizzy?
      Related history: Did you take antibiotics or anti-inflammatory painkillers before it began? Any haemorrhoids or anal fistula? Has a relative had inflammatory bowel disease or bowel cancer?
    rubric:
      - section: Present illness
        points: 9
        items:
          - {text: "Asks how many stools the patient passes a day", points: 1.5}
          - {text: "Asks about the colour and amount of the blood", points: 1.5}
          - {text: "Asks about mucus or pus in the stool", points: 1}
          - {text: "Asks about abdominal pain", points: 1}
          - {text: "Asks about urgency or a feeling of incomplete emptying", points: 1}
          - {text: "Asks about fever", points: 1}
          - {text: "Asks about joint, skin, mouth or eye symptoms", points: 1}
          - {text: "Asks about recent travel or unclean food", points: 1}
      - section: Care so far
        points: 1.5
        items:
          - {text: "Asks about earlier stool tests or colonoscopy", points: 1}
          - {text: "Asks what treatment has been tried", points: 0.5}
      - section: General state
        points: 1.5
        items:
          - {text: "Asks about weight loss", points: 1}
          - {text: "Asks about tiredness or dizziness", points: 0.5}
      - section: Related history
        points: 3
        items:
          - {text: "Asks about recent use of antibiotics or anti-inflammatory painkillers", points: 1}
          - {text: "Asks about haemorrhoids or other anal disease", points: 1}
          - {text: "Asks about a family history of bowel disease", points: 1}

  - id: history-bloody-diarrhoea-zh
    unit: history-bloody-diarrhoea
    task: history
    language: zh
    subject: Digestive
    question: >-
      女性，28岁。腹泻伴便血2个月，门诊就诊。
    reference: |
      现病史：每日大便几次？便血的颜色和量如何？有无黏液或脓液？有无腹痛？有无便急或里急后重？有无发热？有无关节痛、皮疹、口腔溃疡或眼红？发病前有无旅行或不洁饮食？
      诊疗经过：是否做过粪便检查或结肠镜？接受过何种治疗，疗效如何？
      一般情况：体重有无下降？有无乏力、头晕？
      相关病史：发病前是否用过抗生素或非甾体抗炎药？有无痔或肛瘘？亲属中有无炎症性肠病或结直肠癌患者？
    rubric:
      - section: 现病史
        points: 9
        items:
          - {text: "询问每日大便次数", points: 1.5}
          - {text: "询问便血的颜色和量", points: 1.5}
          - {text: "询问大便有无黏液或脓液", points: 1}
          - {text: "询问有无腹痛", points: 1}
          - {text: "询问有无便急或里急后重", points: 1}
          - {text: "询问有无发热", points: 1}
          - {text: "询问有无关节、皮肤、口腔或眼部症状", points: 1}
          - {text: "询问发病前有无旅行或不洁饮食", points: 1}
      - section: 诊疗经过
        points: 1.5
        items:
          - {text: "询问是否做过粪便检查或结肠镜", points: 1}
          - {text: "询问接受过何种治疗", points: 0.5}
      - section: 一般情况
        points: 1.5
        items:
          - {text: "询问体重有无下降", points: 1}
          - {text: "询问有无乏力或头晕", points: 0.5}
      - section: 相关病史
        points: 3
        items:
          - {text: "询问近期是否用过抗生素或非甾体抗炎药", points: 1}
          - {text: "询问有无痔或其他肛周疾病", points: 1}
          - {text: "询问有无肠道疾病家族史", points: 1}

  - id: history-haemoptysis-en
    unit: history-haemoptysis
    task: history
    language: en
    subject: Respiratory
    question: >-
      A 61-year-old man comes to the outpatient clinic with a cough for 2 months and blood in the
      sputum for 1 week.
    reference: |
      Present illness: How much blood do you cough up, and what colour is it? What is the cough like, and has it changed? How much sputum is there, and what does it look like? Any fever or night sweats? Chest pain? Shortness of breath? Hoarseness? Any bleeding from the nose, gums or elsewhere?
      Care so far: Have you had a chest X-ray or CT? What treatment have you had, and did it help?
      General state: Have you lost weight or appetite?
      Related history: How much have you smoked, and for how long? Have you had tuberculosis, or contact with it? Have you worked with asbestos or dust? Do you take anticoagulants or antiplatelet drugs?
    rubric:
      - section: Present illness
        points: 8
        items:
          - {text: "Asks how much blood is coughed up", points: 1.5}
          - {text: "Asks what the cough is like", points: 1}
          - {text: "Asks about the amount and appearance of the sputum", points: 1}
          - {text: "Asks about fever or night sweats", points: 1.5}
          - {text: "Asks about chest pain", points: 1}
          - {text: "Asks about shortness of breath", points: 1}
          - {text: "Asks about hoarseness", points: 0.5}
          - {text: "Asks about bleeding from the nose, gums or other sites", points: 0.5}
      - section: Care so far
        points: 1.5
        items:
          - {text: "Asks about an earlier chest X-ray or CT", points: 1}
          - {text: "Asks what treatment has been tried", points: 0.5}
      - section: General state
        points: 1
        items:
          - {text: "Asks about loss of weight or appetite", points: 1}
      - section: Related history
        points: 4.5
        items:
          - {text: "Asks about smoking", points: 1.5}
          - {text: "Asks about past tuberculosis or contact with it", points: 1}
          - {text: "Asks about exposure to asbestos or dust at work", points: 1}
          - {text: "Asks about anticoagulant or antiplatelet drugs", points: 1}

  - id: history-haemoptysis-zh
    unit: history-haemoptysis
    task: history
    language: zh
    subject: Respiratory
    question: >-
      男性，61岁。咳嗽2个月，痰中带血1周，门诊就诊。
    reference: |
      现病史：咯血的量和颜色如何？咳嗽的性质如何，有无变化？痰量和性状如何？有无发热或盗汗？有无胸痛？有无呼吸困难？有无声音嘶哑？有无鼻、牙龈或其他部位出血？
      诊疗经过：是否做过胸部X线片或CT？接受过何种治疗，疗效如何？
      一般情况：体重、食欲有无下降？
      相关病史：吸烟量及年限是多少？有无结核病史或接触史？工作中是否接触石棉或粉尘？是否服用抗凝药或抗血小板药？
    rubric:
      - section: 现病史
        points: 8
        items:
          - {text: "询问咯血量", points: 1.5}
          - {text: "询问咳嗽的性质", points: 1}
          - {text: "询问痰量和痰的性状", points: 1}
          - {text: "询问有无发热或盗汗", points: 1.5}
          - {text: "询问有无胸痛", points: 1}
          - {text: "询问有无呼吸困难", points: 1}
          - {text: "询问有无声音嘶哑", points: 0.5}
          - {text: "询问有无鼻、牙龈或其他部位出血", points: 0.5}
      - section: 诊疗经过
        points: 1.5
        items:
          - {text: "询问是否做过胸部X线片或CT", points: 1}
          - {text: "询问接受过何种治疗", points: 0.5}
      - section: 一般情况
        points: 1
        items:
          - {text: "询问体重或食欲有无下降", points: 1}
      - section: 相关病史
        points: 4.5
        items:
          - {text: "询问吸烟史", points: 1.5}
          - {text: "询问有无结核病史或接触史", points: 1}
          - {text: "询问有无石棉或粉尘职业接触史", points: 1}
          - {text: "询问是否服用抗凝药或抗血小板药", points: 1}

  - id: history-wheeze-en
    unit: history-wheeze
    task: history
    language: en
    subject: Respiratory
    question: >-
      A 22-year-old woman comes to the outpatient clinic with attacks of wheezing for 2 years,
      worse for the past 3 days.
    reference: |
      Present illness: What brings on an attack: pollen, pets, cold air or exercise? How often do attacks come, and how long do they last? Are they worse at night or in the early morning? What relieves them? Any cough or sputum? Chest tightness or chest pain? Any fever or recent cold?
      Care so far: Have you had lung function or allergy tests? Which inhalers do you use, and how often? Have you ever needed emergency care or admission for an attack?
      General state: Does the wheeze limit your daily activities or sleep?
      Related history: Do you have allergic rhinitis, eczema or other allergies? Does asthma run in your family? Do you smoke? Do you take aspirin or beta-blockers?
    rubric:
      - section: Present illness
        points: 7.5
        items:
          - {text: "Asks what triggers the wheezing", points: 1.5}
          - {text: "Asks how often attacks come and how long they last", points: 1.5}
          - {text: "Asks whether symptoms are worse at night or in the early morning", points: 1}
          - {text: "Asks what relieves an attack", points: 1}
          - {text: "Asks about cough or sputum", points: 1}
          - {text: "Asks about chest tightness or chest pain", points: 0.5}
          - {text: "Asks about fever or a recent cold", points: 1}
      - section: Care so far
        points: 3
        items:
          - {text: "Asks about earlier lung function or allergy tests", points: 1}
          - {text: "Asks about the use of inhalers", points: 1}
          - {text: "Asks about past emergency visits or admissions for attacks", points: 1}
      - section: General state
        points: 1
        items:
          - {text: "Asks whether daily activities or sleep are affected", points: 1}
      - section: Related history
        points: 3.5
        items:
          - {text: "Asks about allergic rhinitis, eczema or other allergies", points: 1.5}
          - {text: "Asks about a family history of asthma", points: 1}
          - {text: "Asks about smoking", points: 0.5}
          - {text: "Asks about taking aspirin or beta-blockers", points: 0.5}

  - id: history-wheeze-zh
    unit: history-wheeze
    task: history
    language: zh
    subject: Respiratory
    question: >-
      女性，22岁。发作性喘息2年，加重3天，门诊就诊。
    reference: |
      现病史：发作有何诱因，如花粉、宠物、冷空气或运动？多久发作一次，每次持续多久？是否夜间或凌晨加重？如何缓解？有无咳嗽、咳痰？有无胸闷或胸痛？有无发热或近期感冒？
      诊疗经过：是否做过肺功能或过敏原检查？使用何种吸入药物，多久用一次？是否曾因发作而急诊就诊或住院？
      一般情况：喘息是否影响日常活动或睡眠？
      相关病史：有无过敏性鼻炎、湿疹或其他过敏史？有无哮喘家族史？是否吸烟？是否服用阿司匹林或β受体阻滞剂？
    rubric:
      - section: 现病史
        points: 7.5
        items:
          - {text: "询问喘息发作的诱因", points: 1.5}
          - {text: "询问发作的频率和持续时间", points: 1.5}
          - {text: "询问症状是否在夜间或凌晨加重", points: 1}
          - {text: "询问发作的缓解方式", points: 1}
          - {text: "询问有无咳嗽或咳痰", points: 1}
          - {text: "询问有无胸闷或胸痛", points: 0.5}
          - {text: "询问有无发热或近期感冒", points: 1}
      - section: 诊疗经过
        points: 3
        items:
          - {text: "询问是否做过肺功能或过敏原检查", points: 1}
          - {text: "询问吸入药物的使用情况", points: 1}
          - {text: "询问是否曾因发作而急诊就诊或住院", points: 1}
      - section: 一般情况
        points: 1
        items:
          - {text: "询问日常活动或睡眠是否受影响", points: 1}
      - section: 相关病史
        points: 3.5
        items:
          - {text: "询问有无过敏性鼻炎、湿疹或其他过敏史", points: 1.5}
          - {text: "询问有无哮喘家族史", points: 1}
          - {text: "询问吸烟史", points: 0.5}
          - {text: "询问是否服用阿司匹林或β受体阻滞剂", points: 0.5}

  - id: history-chest-pain-en
    unit: history-chest-pain
    task: history
    language: en
    subject: Circulatory
    question: >-
      A 58-year-old man comes to the outpatient clinic with episodes of chest pain for 6 months,
      more frequent in the past week.
    reference: |
      Present illness: Where is the pain? What does it feel like? Does it radiate to the arm, jaw or back? Does exertion or emotion bring it on? How long does each episode last? Does rest or nitroglycerin relieve it? Does it now come at rest? Any shortness of breath? Any sweating, palpitations or fainting?
      Care so far: Have you had an ECG or other heart tests? Which medicines have you taken, and did they help?
      General state: How much activity can you manage now?
      Related history: Do you have hypertension, diabetes or high cholesterol? Do you smoke? Has a relative had heart disease at an early age?
    rubric:
      - section: Present illness
        points: 9.5
        items:
          - {text: "Asks where the pain is", points: 1}
          - {text: "Asks what the pain feels like", points: 1}
          - {text: "Asks whether the pain radiates", points: 1}
          - {text: "Asks whether exertion or emotion brings on the pain", points: 1.5}
          - {text: "Asks how long each episode lasts", points: 1}
          - {text: "Asks whether rest or nitroglycerin relieves the pain", points: 1}
          - {text: "Asks whether the pain comes at rest", points: 1}
          - {text: "Asks about shortness of breath", points: 1}
          - {text: "Asks about sweating, palpitations or fainting", points: 1}
      - section: Care so far
        points: 1.5
        items:
          - {text: "Asks about an earlier ECG or other heart tests", points: 1}
          - {text: "Asks which medicines the patient has taken", points: 0.5}
      - section: General state
        points: 0.5
        items:
          - {text: "Asks how much activity the patient can manage", points: 0.5}
      - section: Related history
        points: 3.5
        items:
          - {text: "Asks about hypertension, diabetes or high cholesterol", points: 1.5}
          - {text: "Asks about smoking", points: 1}
          - {text: "Asks about a family history of heart disease", points: 1}

  - id: history-chest-pain-zh
    unit: history-chest-pain
    task: history
    language: zh
    subject: Circulatory
    question: >-
      男性，58岁。发作性胸痛6个月，近1周发作频繁，门诊就诊。
    reference: |
      现病史：胸痛在什么部位？性质如何？是否向上肢、下颌或背部放射？是否由劳累或情绪激动诱发？每次持续多久？休息或含服硝酸甘油能否缓解？目前静息时是否发作？有无呼吸困难？有无出汗、心悸或晕厥？
      诊疗经过：是否做过心电图或其他心脏检查？用过哪些药物，疗效如何？
      一般情况：目前活动耐量如何？
      相关病史：有无高血压、糖尿病或高脂血症？是否吸烟？有无早发心脏病家族史？
    rubric:
      - section: 现病史
        points: 9.5
        items:
          - {text: "询问胸痛的部位", points: 1}
          - {text: "询问胸痛的性质", points: 1}
          - {text: "询问胸痛有无放射", points: 1}
          - {text: "询问胸痛是否由劳累或情绪激动诱发", points: 1.5}
          - {text: "询问每次发作的持续时间", points: 1}
          - {text: "询问休息或含服硝酸甘油能否缓解", points: 1}
          - {text: "询问静息时有无胸痛发作", points: 1}
          - {text: "询问有无呼吸困难", points: 1}
          - {text: "询问有无出汗、心悸或晕厥", points: 1}
      - section: 诊疗经过
        points: 1.5
        items:
          - {text: "询问是否做过心电图或其他心脏检查", points: 1}
          - {text: "询问用过哪些药物", points: 0.5}
      - section: 一般情况
        points: 0.5
        items:
          - {text: "询问目前的活动耐量", points: 0.5}
      - section: 相关病史
        points: 3.5
        items:
          - {text: "询问有无高血压、糖尿病或高脂血症", points: 1.5}
          - {text: "询问吸烟史", points: 1}
          - {text: "询问有无心脏病家族史", points: 1}

  - id: history-palpitations-en
    unit: history-palpitations
    task: history
    language: en
    subject: Circulatory
    question: >-
      A 67-year-old woman comes to the emergency department with recurrent palpitations for 1 year
      and a new episode for the past 3 hours.
    reference: |
      Present illness: Do the palpitations start and stop suddenly? Does the heartbeat feel regular or irregular? How often do episodes come, and how long do they last? Does exertion, coffee or alcohol trigger them? Any chest pain? Shortness of breath or leg swelling? Dizziness or fainting? Heat intolerance, sweating or tremor? Any limb weakness or slurred speech?
      Care so far: Have you had an ECG or Holter recording? Which medicines do you take, including anticoagulants?
      General state: Has your weight or appetite changed?
      Related history: Have you had heart disease or hypertension? Thyroid disease? Have you ever had a stroke or serious bleeding?
    rubric:
      - section: Present illness
        points: 9.5
        items:
          - {text: "Asks whether the palpitations start and stop suddenly", points: 1}
          - {text: "Asks whether the heartbeat feels regular or irregular", points: 1.5}
          - {text: "Asks how often episodes come and how long they last", points: 1.5}
          - {text: "Asks what triggers the palpitations", points: 1}
          - {text: "Asks about chest pain", points: 1}
          - {text: "Asks about shortness of breath or leg swelling", points: 1}
          - {text: "Asks about dizziness or fainting", points: 1}
          - {text: "Asks about heat intolerance, sweating or tremor", points: 1}
          - {text: "Asks about limb weakness or slurred speech", points: 0.5}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about an earlier ECG or Holter recording", points: 1}
          - {text: "Asks which medicines the patient takes", points: 1}
      - section: General state
        points: 0.5
        items:
          - {text: "Asks about changes in weight or appetite", points: 0.5}
      - section: Related history
        points: 3
        items:
          - {text: "Asks about past heart disease or hypertension", points: 1.5}
          - {text: "Asks about thyroid disease", points: 0.5}
          - {text: "Asks about a past stroke or serious bleeding", points: 1}

  - id: history-palpitations-zh
    unit: history-palpitations
    task: history
    language: zh
    subject: Circulatory
    question: >-
      女性，67岁。反复心悸1年，再发3小时，急诊就诊。
    reference: |
      现病史：心悸是否突发突止？自觉心跳是否规则？多久发作一次，每次持续多久？是否由劳累、咖啡或饮酒诱发？有无胸痛？有无呼吸困难或下肢水肿？有无头晕或晕厥？有无怕热、多汗或手抖？有无肢体无力或言语不清？
      诊疗经过：是否做过心电图或动态心电图？服用哪些药物，是否包括抗凝药？
      一般情况：体重、食欲有无变化？
      相关病史：有无心脏病或高血压？有无甲状腺疾病？有无卒中或严重出血史？
    rubric:
      - section: 现病史
        points: 9.5
        items:
          - {text: "询问心悸是否突发突止", points: 1}
          - {text: "询问自觉心跳是否规则", points: 1.5}
          - {text: "询问发作的频率和持续时间", points: 1.5}
          - {text: "询问心悸的诱因", points: 1}
          - {text: "询问有无胸痛", points: 1}
          - {text: "询问有无呼吸困难或下肢水肿", points: 1}
          - {text: "询问有无头晕或晕厥", points: 1}
          - {text: "询问有无怕热、多汗或手抖", points: 1}
          - {text: "询问有无肢体无力或言语不清", points: 0.5}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否做过心电图或动态心电图", points: 1}
          - {text: "询问目前服用哪些药物", points: 1}
      - section: 一般情况
        points: 0.5
        items:
          - {text: "询问体重或食欲有无变化", points: 0.5}
      - section: 相关病史
        points: 3
        items:
          - {text: "询问有无心脏病或高血压病史", points: 1.5}
          - {text: "询问有无甲状腺疾病史", points: 0.5}
          - {text: "询问有无卒中或严重出血史", points: 1}

  - id: history-postmenopausal-bleeding-en
    unit: history-postmenopausal-bleeding
    task: history
    language: en
    subject: Female reproductive
    question: >-
      A 60-year-old postmenopausal woman comes to the gynaecology clinic with vaginal bleeding on
      and off for 1 month.
    reference: |
      Present illness: How much do you bleed, and what colour is the blood? How often does it happen, and for how long? Does it follow intercourse? Any abnormal vaginal discharge? Lower abdominal pain or bloating? Any blood in the urine or stool?
      Care so far: Have you had a pelvic ultrasound or a biopsy? When was your last cervical screening?
      General state: Have you lost weight? Do you feel tired or dizzy?
      Related history: At what age was your menopause? How many pregnancies and births have you had? Have you taken oestrogen or tamoxifen? Do you have obesity, diabetes or hypertension? Has a relative had womb, ovarian or bowel cancer?
    rubric:
      - section: Present illness
        points: 6.5
        items:
          - {text: "Asks about the amount and colour of the bleeding", points: 1.5}
          - {text: "Asks how often the bleeding happens", points: 1}
          - {text: "Asks about bleeding after intercourse", points: 1}
          - {text: "Asks about vaginal discharge", points: 1}
          - {text: "Asks about lower abdominal pain or bloating", points: 1}
          - {text: "Asks about blood in the urine or stool", points: 1}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about an earlier pelvic ultrasound or biopsy", points: 1}
          - {text: "Asks about cervical screening", points: 1}
      - section: General state
        points: 1
        items:
          - {text: "Asks about weight loss", points: 0.5}
          - {text: "Asks about tiredness or dizziness", points: 0.5}
      - section: Related history
        points: 5.5
        items:
          - {text: "Asks about the age at menopause", points: 1}
          - {text: "Asks about past pregnancies and births", points: 1}
          - {text: "Asks about the use of oestrogen or tamoxifen", points: 1.5}
          - {text: "Asks about obesity, diabetes or hypertension", points: 1}
          - {text: "Asks about a family history of cancer", points: 1}

  - id: history-postmenopausal-bleeding-zh
    unit: history-postmenopausal-bleeding
    task: history
    language: zh
    subject: Female reproductive
    question: >-
      女性，60岁。绝经后间断阴道流血1个月，妇科门诊就诊。
    reference: |
      现病史：流血的量和颜色如何？多久出现一次，每次持续多久？是否在性生活后出血？有无异常阴道排液？有无下腹痛或腹胀？有无血尿或便血？
      诊疗经过：是否做过盆腔超声或活检？最近一次宫颈癌筛查是何时？
      一般情况：体重有无下降？有无乏力、头晕？
      相关病史：绝经年龄是多少？孕产次数是多少？是否用过雌激素或他莫昔芬？有无肥胖、糖尿病或高血压？亲属中有无子宫内膜癌、卵巢癌或结直肠癌患者？
    rubric:
      - section: 现病史
        points: 6.5
        items:
          - {text: "询问阴道流血的量和颜色", points: 1.5}
          - {text: "询问阴道流血的频率", points: 1}
          - {text: "询问有无性生活后出血", points: 1}
          - {text: "询问有无异常阴道排液", points: 1}
          - {text: "询问有无下腹痛或腹胀", points: 1}
          - {text: "询问有无血尿或便血", points: 1}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否做过盆腔超声或活检", points: 1}
          - {text: "询问宫颈癌筛查情况", points: 1}
      - section: 一般情况
        points: 1
        items:
          - {text: "询问体重有无下降", points: 0.5}
          - {text: "询问有无乏力或头晕", points: 0.5}
      - section: 相关病史
        points: 5.5
        items:
          - {text: "询问绝经年龄", points: 1}
          - {text: "询问孕产史", points: 1}
          - {text: "询问是否用过雌激素或他莫昔芬", points: 1.5}
          - {text: "询问有无肥胖、糖尿病或高血压", points: 1}
          - {text: "询问有无肿瘤家族史", points: 1}

  - id: history-painful-periods-en
    unit: history-painful-periods
    task: history
    language: en
    subject: Female reproductive
    question: >-
      A 31-year-old woman comes to the gynaecology clinic with painful periods for 3 years.
    reference: |
      Present illness: When in the cycle does the pain start and end? Where is it? How severe is it? Is it getting worse over time? Are your periods heavy or prolonged? Is intercourse painful? Is passing stool or urine painful during periods? Any fever or abnormal vaginal discharge?
      Care so far: Have you had a pelvic examination or ultrasound? Have you tried painkillers or hormonal treatment, and did they help?
      General state: Does the pain affect your work or sleep?
      Related history: When was your last menstrual period, and is your cycle regular? Have you been pregnant, or had difficulty conceiving? Which contraception do you use? Have you had a pelvic infection or pelvic surgery?
    rubric:
      - section: Present illness
        points: 8.5
        items:
          - {text: "Asks when in the menstrual cycle the pain occurs", points: 1.5}
          - {text: "Asks where the pain is", points: 1}
          - {text: "Asks how severe the pain is", points: 1}
          - {text: "Asks whether the pain is getting worse over time", points: 1.5}
          - {text: "Asks whether periods are heavy or prolonged", points: 1}
          - {text: "Asks about pain during intercourse", points: 1}
          - {text: "Asks about pain on passing stool or urine", points: 1}
          - {text: "Asks about fever or abnormal vaginal discharge", points: 0.5}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about an earlier pelvic examination or ultrasound", points: 1}
          - {text: "Asks about painkillers or hormonal treatment already tried", points: 1}
      - section: General state
        points: 0.5
        items:
          - {text: "Asks whether the pain affects work or sleep", points: 0.5}
      - section: Related history
        points: 4
        items:
          - {text: "Asks about the last menstrual period", points: 1}
          - {text: "Asks about past pregnancies or difficulty conceiving", points: 1.5}
          - {text: "Asks about contraception", points: 0.5}
          - {text: "Asks about past pelvic infection or pelvic surgery", points: 1}

  - id: history-painful-periods-zh
    unit: history-painful-periods
    task: history
    language: zh
    subject: Female reproductive
    question: >-
      女性，31岁。经期腹痛3年，妇科门诊就诊。
    reference: |
      现病史：腹痛在月经周期的何时开始、何时缓解？在什么部位？程度如何？是否进行性加重？有无经量增多或经期延长？有无性交痛？经期有无排便痛或排尿痛？有无发热或白带异常？
      诊疗经过：是否做过妇科检查或超声？是否用过止痛药或激素类药物，疗效如何？
      一般情况：疼痛是否影响工作或睡眠？
      相关病史：末次月经是何时，周期是否规律？是否怀孕过，有无不孕？采用何种避孕方式？有无盆腔感染或盆腔手术史？
    rubric:
      - section: 现病史
        points: 8.5
        items:
          - {text: "询问腹痛出现的时间与月经周期的关系", points: 1.5}
          - {text: "询问疼痛的部位", points: 1}
          - {text: "询问疼痛的程度", points: 1}
          - {text: "询问疼痛是否进行性加重", points: 1.5}
          - {text: "询问有无经量增多或经期延长", points: 1}
          - {text: "询问有无性交痛", points: 1}
          - {text: "询问有无排便痛或排尿痛", points: 1}
          - {text: "询问有无发热或白带异常", points: 0.5}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否做过妇科检查或超声", points: 1}
          - {text: "询问是否用过止痛药或激素类药物", points: 1}
      - section: 一般情况
        points: 0.5
        items:
          - {text: "询问疼痛是否影响工作或睡眠", points: 0.5}
      - section: 相关病史
        points: 4
        items:
          - {text: "询问末次月经", points: 1}
          - {text: "询问孕产史或有无不孕", points: 1.5}
          - {text: "询问避孕方式", points: 0.5}
          - {text: "询问有无盆腔感染或盆腔手术史", points: 1}

  - id: history-haematuria-en
    unit: history-haematuria
    task: history
    language: en
    subject: Urinary
    question: >-
      A 66-year-old man comes to the outpatient clinic with visible blood in the urine on and off
      for 1 month.
    reference: |
      Present illness: Is the blood at the start, at the end or throughout the stream? What colour is the urine? Any clots? Is passing urine painful? Any frequency or urgency? A weak stream or difficulty voiding? Flank or abdominal pain? Fever? Any recent injury or hard exercise?
      Care so far: Have you had urine tests, an ultrasound or a cystoscopy? What treatment have you had, and did it help?
      General state: Have you lost weight?
      Related history: Do you smoke? Have you worked with dyes, rubber or other chemicals? Do you take anticoagulants or antiplatelet drugs? Have you had urinary stones, or kidney or prostate disease?
    rubric:
      - section: Present illness
        points: 8
        items:
          - {text: "Asks whether the blood appears at the start, at the end or throughout the stream", points: 1.5}
          - {text: "Asks about clots in the urine", points: 1}
          - {text: "Asks whether passing urine is painful", points: 1.5}
          - {text: "Asks about urinary frequency or urgency", points: 1}
          - {text: "Asks about a weak stream or difficulty voiding", points: 1}
          - {text: "Asks about flank or abdominal pain", points: 1}
          - {text: "Asks about fever", points: 0.5}
          - {text: "Asks about recent injury or hard exercise", points: 0.5}
      - section: Care so far
        points: 1.5
        items:
          - {text: "Asks about earlier urine tests, ultrasound or cystoscopy", points: 1}
          - {text: "Asks what treatment has been tried", points: 0.5}
      - section: General state
        points: 1
        items:
          - {text: "Asks about weight loss", points: 1}
      - section: Related history
        points: 4.5
        items:
          - {text: "Asks about smoking", points: 1.5}
          - {text: "Asks about exposure to dyes or other chemicals at work", points: 1}
          - {text: "Asks about anticoagulant or antiplatelet drugs", points: 1}
          - {text: "Asks about past urinary stones, kidney disease or prostate disease", points: 1}

  - id: history-haematuria-zh
    unit: history-haematuria
    task: history
    language: zh
    subject: Urinary
    question: >-
      男性，66岁。间断肉眼血尿1个月，门诊就诊。
    reference: |
      现病史：是初始血尿、终末血尿还是全程血尿？尿色如何？有无血块？有无尿痛？有无尿频、尿急？有无尿线变细或排尿困难？有无腰痛或腹痛？有无发热？近期有无外伤或剧烈运动？
      诊疗经过：是否做过尿液检查、超声或膀胱镜？接受过何种治疗，疗效如何？
      一般情况：体重有无下降？
      相关病史：是否吸烟？工作中是否接触染料、橡胶或其他化学品？是否服用抗凝药或抗血小板药？有无尿路结石、肾脏或前列腺疾病史？
    rubric:
      - section: 现病史
        points: 8
        items:
          - {text: "询问血尿为初始、终末还是全程血尿", points: 1.5}
          - {text: "询问尿中有无血块", points: 1}
          - {text: "询问有无尿痛", points: 1.5}
          - {text: "询问有无尿频或尿急", points: 1}
          - {text: "询问有无尿线变细或排尿困难", points: 1}
          - {text: "询问有无腰痛或腹痛", points: 1}
          - {text: "询问有无发热", points: 0.5}
          - {text: "询问近期有无外伤或剧烈运动", points: 0.5}
      - section: 诊疗经过
        points: 1.5
        items:
          - {text: "询问是否做过尿液检查、超声或膀胱镜", points: 1}
          - {text: "询问接受过何种治疗", points: 0.5}
      - section: 一般情况
        points: 1
        items:
          - {text: "询问体重有无下降", points: 1}
      - section: 相关病史
        points: 4.5
        items:
          - {text: "询问吸烟史", points: 1.5}
          - {text: "询问有无染料或其他化学品职业接触史", points: 1}
          - {text: "询问是否服用抗凝药或抗血小板药", points: 1}
          - {text: "询问有无尿路结石、肾脏或前列腺疾病史", points: 1}

  - id: history-oedema-en
    unit: history-oedema
    task: history
    language: en
    subject: Urinary
    question: >-
      A 24-year-old man comes to the outpatient clinic with swelling of the eyelids and both legs
      for 2 weeks.
    reference: |
      Present illness: Where did the swelling start, and how has it spread? Is it worse in the morning or the evening? Did a sore throat or skin infection come first? Is your urine foamy? Is it red or tea-coloured? Are you passing less urine? Any shortness of breath, especially lying flat? Any rash or joint pain?
      Care so far: Have you had urine or kidney function tests? Has your blood pressure been measured? Have you had diuretics or other treatment?
      General state: How much weight have you gained?
      Related history: Have you had kidney, heart or liver disease, including hepatitis B? Have you taken anti-inflammatory painkillers or herbal remedies? Does kidney disease run in your family?
    rubric:
      - section: Present illness
        points: 9
        items:
          - {text: "Asks where the swelling started", points: 1}
          - {text: "Asks whether the swelling changes with the time of day", points: 1}
          - {text: "Asks about a recent sore throat or skin infection", points: 1}
          - {text: "Asks about foamy urine", points: 1.5}
          - {text: "Asks about red or tea-coloured urine", points: 1}
          - {text: "Asks whether the amount of urine has changed", points: 1.5}
          - {text: "Asks about shortness of breath", points: 1}
          - {text: "Asks about rash or joint pain", points: 1}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about earlier urine or kidney function tests", points: 1}
          - {text: "Asks about blood pressure", points: 0.5}
          - {text: "Asks about diuretics or other treatment already tried", points: 0.5}
      - section: General state
        points: 1
        items:
          - {text: "Asks about weight gain", points: 1}
      - section: Related history
        points: 3
        items:
          - {text: "Asks about past kidney, heart or liver disease", points: 1.5}
          - {text: "Asks about anti-inflammatory painkillers or herbal remedies", points: 1}
          - {text: "Asks about a family history of kidney disease", points: 0.5}

  - id: history-oedema-zh
    unit: history-oedema
    task: history
    language: zh
    subject: Urinary
    question: >-
      男性，24岁。眼睑及双下肢水肿2周，门诊就诊。
    reference: |
      现病史：水肿从何处开始，如何发展？晨起还是傍晚较重？发病前有无咽痛或皮肤感染？尿中泡沫是否增多？尿色是否发红或呈浓茶色？尿量是否减少？有无呼吸困难，尤其是平卧时？有无皮疹或关节痛？
      诊疗经过：是否查过尿常规或肾功能？是否测过血压？是否用过利尿剂或接受其他治疗？
      一般情况：体重增加了多少？
      相关病史：有无肾脏病、心脏病或肝病（包括乙型肝炎）？是否服用过非甾体抗炎药或中草药？有无肾脏病家族史？
    rubric:
      - section: 现病史
        points: 9
        items:
          - {text: "询问水肿开始的部位", points: 1}
          - {text: "询问水肿在一天中有无轻重变化", points: 1}
          - {text: "询问发病前有无咽痛或皮肤感染", points: 1}
          - {text: "询问有无泡沫尿", points: 1.5}
          - {text: "询问尿色是否发红或呈浓茶色", points: 1}
          - {text: "询问尿量有无变化", points: 1.5}
          - {text: "询问有无呼吸困难", points: 1}
          - {text: "询问有无皮疹或关节痛", points: 1}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否查过尿常规或肾功能", points: 1}
          - {text: "询问血压情况", points: 0.5}
          - {text: "询问是否用过利尿剂或接受其他治疗", points: 0.5}
      - section: 一般情况
        points: 1
        items:
          - {text: "询问体重有无增加", points: 1}
      - section: 相关病史
        points: 3
        items:
          - {text: "询问有无肾脏病、心脏病或肝病史", points: 1.5}
          - {text: "询问是否服用过非甾体抗炎药或中草药", points: 1}
          - {text: "询问有无肾脏病家族史", points: 0.5}

  - id: history-headache-en
    unit: history-headache
    task: history
    language: en
    subject: Nervous
    question: >-
      A 29-year-old woman comes to the outpatient clinic with recurrent headaches for 4 years,
      more frequent in the past 2 months.
    reference: |
      Present illness: Where is the headache, and is it one-sided? Is it throbbing or pressing? How often does it come, and how long does it last? Do periods, stress or poor sleep trigger it? Any flashing lights or other warning beforehand? Nausea or vomiting? Does light or noise bother you? Has any headache been sudden and very severe? Any fever or stiff neck? Any limb weakness, speech trouble or seizures?
      Care so far: Have you had a head CT or MRI? Which painkillers do you take, and on how many days a month?
      General state: How are your sleep and mood?
      Related history: Do you take the contraceptive pill, or could you be pregnant? Any head injury? Does migraine run in your family?
    rubric:
      - section: Present illness
        points: 10
        items:
          - {text: "Asks where the headache is", points: 1}
          - {text: "Asks what the headache feels like", points: 1}
          - {text: "Asks how often headaches come and how long they last", points: 1.5}
          - {text: "Asks what triggers the headaches", points: 1}
          - {text: "Asks about an aura such as flashing lights", points: 1}
          - {text: "Asks about nausea or vomiting", points: 1}
          - {text: "Asks about sensitivity to light or noise", points: 1}
          - {text: "Asks whether any headache was sudden and very severe", points: 1}
          - {text: "Asks about fever or a stiff neck", points: 0.5}
          - {text: "Asks about limb weakness, speech trouble or seizures", points: 1}
      - section: Care so far
        points: 2
        items:
          - {text: "Asks about an earlier head CT or MRI", points: 0.5}
          - {text: "Asks about the use of painkillers", points: 1.5}
      - section: General state
        points: 0.5
        items:
          - {text: "Asks about sleep and mood", points: 0.5}
      - section: Related history
        points: 2.5
        items:
          - {text: "Asks about the contraceptive pill or pregnancy", points: 1}
          - {text: "Asks about head injury", points: 0.5}
          - {text: "Asks about a family history of migraine", points: 1}

  - id: history-headache-zh
    unit: history-headache
    task: history
    language: zh
    subject: Nervous
    question: >-
      女性，29岁。反复头痛4年，近2个月发作频繁，门诊就诊。
    reference: |
      现病史：头痛在什么部位，是否为单侧？呈搏动性还是压迫性？多久发作一次，每次持续多久？是否由月经、紧张或睡眠不足诱发？发作前有无闪光等先兆？有无恶心、呕吐？有无畏光、畏声？是否有过突发的剧烈头痛？有无发热或颈项强直？有无肢体无力、言语障碍或抽搐？
      诊疗经过：是否做过头颅CT或MRI？服用何种止痛药，每月服用几天？
      一般情况：睡眠和情绪如何？
      相关病史：是否口服避孕药，有无妊娠可能？有无头部外伤史？有无偏头痛家族史？
    rubric:
      - section: 现病史
        points: 10
        items:
          - {text: "询问头痛的部位", points: 1}
          - {text: "询问头痛的性质", points: 1}
          - {text: "询问头痛发作的频率和持续时间", points: 1.5}
          - {text: "询问头痛的诱因", points: 1}
          - {text: "询问有无闪光等先兆", points: 1}
          - {text: "询问有无恶心或呕吐", points: 1}
          - {text: "询问有无畏光或畏声", points: 1}
          - {text: "询问是否有过突发的剧烈头痛", points: 1}
          - {text: "询问有无发热或颈项强直", points: 0.5}
          - {text: "询问有无肢体无力、言语障碍或抽搐", points: 1}
      - section: 诊疗经过
        points: 2
        items:
          - {text: "询问是否做过头颅CT或MRI", points: 0.5}
          - {text: "询问止痛药的使用情况", points: 1.5}
      - section: 一般情况
        points: 0.5
        items:
          - {text: "询问睡眠和情绪状况", points: 0.5}
      - section: 相关病史
        points: 2.5
        items:
          - {text: "询问是否口服避孕药或有无妊娠可能", points: 1}
          - {text: "询问有无头部外伤史", points: 0.5}
          - {text: "询问有无偏头痛家族史", points: 1}

  - id: history-convulsion-en
    unit: history-convulsion
    task: history
    language: en
    subject: Nervous
    question: >-
      A 19-year-old man is brought to the emergency department by his roommate 1 hour after losing
      consciousness with jerking of the limbs. He is now awake.
    reference: |
      Present illness: Was there any warning before the attack? Had you been short of sleep? Ask the witness: what did the jerking look like, and where did it start? How long did it last? Did you bite your tongue or injure yourself? Did you wet yourself? Were you confused or drowsy afterwards? Any fever or headache? Any palpitations or chest pain beforehand?
      Care so far: Were you given any treatment? Have you ever had an EEG or a brain scan?
      General state: Have you been eating and drinking normally?
      Related history: Any similar attacks before? Any head injury, brain infection or febrile convulsions? Do you use alcohol, recreational drugs or medicines? Has a relative had epilepsy or died suddenly?
    rubric:
      - section: Present illness
        points: 9
        items:
          - {text: "Asks about any warning before the attack", points: 1}
          - {text: "Asks about triggers such as lack of sleep", points: 1}
          - {text: "Asks what the jerking looked like", points: 1.5}
          - {text: "Asks how long the attack lasted", points: 1.5}
          - {text: "Asks about tongue biting or injury", points: 1}
          - {text: "Asks about urinary incontinence during the attack", points: 0.5}
          - {text: "Asks about confusion or drowsiness after the attack", points: 1}
          - {text: "Asks about fever or headache", points: 1}
          - {text: "Asks about palpitations or chest pain before the attack", points: 0.5}
      - section: Care so far
        points: 1
        items:
          - {text: "Asks whether any treatment was given", points: 0.5}
          - {text: "Asks about an earlier EEG or brain scan", points: 0.5}
      - section: General state
        points: 0.5
        items:
          - {text: "Asks about recent eating and drinking", points: 0.5}
      - section: Related history
        points: 4.5
        items:
          - {text: "Asks about similar attacks in the past", points: 1.5}
          - {text: "Asks about past head injury, brain infection or febrile convulsions", points: 1}
          - {text: "Asks about alcohol or drug use", points: 1}
          - {text: "Asks about a family history of epilepsy or sudden death", points: 1}

  - id: history-convulsion-zh
    unit: history-convulsion
    task: history
    language: zh
    subject: Nervous
    question: >-
      男性，19岁。1小时前突发意识丧失伴肢体抽搐，由室友送来急诊，现已清醒。
    reference: |
      现病史：发作前有无先兆？是否睡眠不足？询问目击者：抽搐的形式如何，从何处开始？持续多久？有无舌咬伤或其他外伤？有无尿失禁？发作后有无意识模糊或嗜睡？有无发热或头痛？发作前有无心悸或胸痛？
      诊疗经过：是否接受过治疗？是否做过脑电图或头颅影像学检查？
      一般情况：近期进食、饮水是否正常？
      相关病史：既往有无类似发作？有无头部外伤、颅内感染或热性惊厥史？是否饮酒、吸毒或服用药物？有无癫痫或猝死家族史？
    rubric:
      - section: 现病史
        points: 9
        items:
          - {text: "询问发作前有无先兆", points: 1}
          - {text: "询问有无睡眠不足等诱因", points: 1}
          - {text: "询问抽搐的形式", points: 1.5}
          - {text: "询问发作的持续时间", points: 1.5}
          - {text: "询问有无舌咬伤或其他外伤", points: 1}
          - {text: "询问发作时有无尿失禁", points: 0.5}
          - {text: "询问发作后有无意识模糊或嗜睡", points: 1}
          - {text: "询问有无发热或头痛", points: 1}
          - {text: "询问发作前有无心悸或胸痛", points: 0.5}
      - section: 诊疗经过
        points: 1
        items:
          - {text: "询问是否接受过治疗", points: 0.5}
          - {text: "询问是否做过脑电图或头颅影像学检查", points: 0.5}
      - section: 一般情况
        points: 0.5
        items:
          - {text: "询问近期进食、饮水情况", points: 0.5}
      - section: 相关病史
        points: 4.5
        items:
          - {text: "询问既往有无类似发作", points: 1.5}
          - {text: "询问有无头部外伤、颅内感染或热性惊厥史", points: 1}
          - {text: "询问饮酒或药物、毒品使用情况", points: 1}
          - {text: "询问有无癫痫或猝死家族史", points: 1}
