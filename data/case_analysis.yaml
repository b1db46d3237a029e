# Case-analysis cases: a case summary, and a rubric for diagnosis, work-up and treatment.
# Model-written and not clinically validated. For research, not for clinical use.
# An English case and its Chinese twin share a `unit`: change both together.
# `requires` gates a section on an item, `at_most` caps it, and negative points are a penalty.
provenance: Model-written; not clinically validated.
cases:
  - id: analysis-pancreatitis-en
    unit: analysis-pancreatitis
    task: analysis
    language: en
    subject: Digestive
    question: >-
      A 52-year-old woman has had constant, severe upper abdominal pain for 10 hours, starting
      after a fatty dinner. It radiates to the back, and she has vomited four times without
      relief. Over the past year she has had brief right upper abdominal pain after meals. She
      does not drink alcohol and takes no medicines. Examination: temperature 37.6 °C, pulse
      102/min, respiration 19/min, blood pressure 124/76 mmHg. No jaundice. The lungs are clear.
      The epigastrium is tender without rebound or rigidity, Murphy's sign is negative and bowel
      sounds are reduced. Tests: white cells 11.6 × 10⁹/L, serum amylase 1260 U/L (normal below
      110), lipase 1840 U/L (normal below 60). Ultrasound shows a swollen pancreas, several mobile
      echogenic foci with acoustic shadows in a thin-walled gallbladder, and a 5 mm common bile
      duct.
    reference: |
      Diagnosis: acute pancreatitis, caused by gallstones.
      Evidence: severe upper abdominal pain radiating to the back after a fatty meal, epigastric tenderness, amylase and lipase over three times normal, and a swollen pancreas on ultrasound. Earlier right upper abdominal pain after meals and shadowing echogenic foci in the gallbladder indicate gallstones.
      Differential diagnosis: perforated peptic ulcer, acute cholecystitis, intestinal obstruction, myocardial infarction.
      Further tests: liver function; renal function and electrolytes; calcium and triglycerides; ECG; contrast CT if she does not improve; MRCP if a duct stone is suspected.
      Treatment: intravenous fluids and analgesia. Monitor vital signs and urine output. Start early oral feeding as tolerated. Perform cholecystectomy during this admission if the attack stays mild.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is acute pancreatitis", points: 3}
          - {text: "The patient has gallstones", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for acute pancreatitis
            requires: "The diagnosis is acute pancreatitis"
            items:
              - {text: "Cites upper abdominal pain radiating to the back", points: 1}
              - {text: "Cites epigastric tenderness", points: 0.5}
              - {text: "Cites the raised amylase or lipase", points: 1.5}
              - {text: "Cites the swollen pancreas on ultrasound", points: 0.5}
          - section: Evidence for gallstones
            requires: "The patient has gallstones"
            items:
              - {text: "Cites earlier right upper abdominal pain after meals", points: 0.5}
              - {text: "Cites the echogenic foci in the gallbladder", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Perforated peptic ulcer is a differential diagnosis", points: 1}
          - {text: "Acute cholecystitis is a differential diagnosis", points: 1}
          - {text: "Intestinal obstruction is a differential diagnosis", points: 1}
          - {text: "Myocardial infarction is a differential diagnosis", points: 1}
      - section: Further tests
        points: 4.5
        items:
          - {text: "Recommends liver function tests", points: 1.5}
          - {text: "Recommends checking renal function and electrolytes", points: 1}
          - {text: "Recommends checking calcium and triglycerides", points: 1}
          - {text: "Recommends abdominal CT or MRCP if needed", points: 1}
      - section: Treatment
        points: 5.5
        items:
          - {text: "Recommends intravenous fluids", points: 2}
          - {text: "Recommends pain relief", points: 1}
          - {text: "Recommends early oral or enteral feeding", points: 1}
          - {text: "Recommends cholecystectomy", points: 1.5}

  - id: analysis-pancreatitis-zh
    unit: analysis-pancreatitis
    task: analysis
    language: zh
    subject: Digestive
    question: >-
      女性，52岁。持续性上腹剧痛10小时。患者于油腻晚餐后起病，疼痛向背部放射，呕吐4次，吐后腹痛不缓解。近1年时有餐后短暂右上腹痛。不饮酒，未服用药物。查体：T 37.6 ℃，P 102次/分，R 19次/分，BP 124/76 mmHg。无黄疸，双肺呼吸音清。上腹压痛，无反跳痛及肌紧张，Murphy征阴性，肠鸣音减弱。辅助检查：WBC 11.6×10⁹/L，血淀粉酶1260 U/L（正常值<110），脂肪酶1840 U/L（正常值<60）。超声：胰腺肿大；胆囊壁不厚，腔内见多个可移动的强回声团，后伴声影；胆总管内径5 mm。
    reference: |
      初步诊断：急性胰腺炎（胆源性）；胆囊结石。
      诊断依据：油腻饮食后上腹剧痛并向背部放射，上腹压痛，淀粉酶、脂肪酶超过正常上限3倍，超声示胰腺肿大。既往餐后右上腹痛，胆囊内强回声团伴声影，支持胆囊结石。
      鉴别诊断：消化性溃疡穿孔、急性胆囊炎、肠梗阻、心肌梗死。
      进一步检查：肝功能；肾功能、电解质；血钙、甘油三酯；心电图；病情无好转时行增强CT；疑有胆管结石时行MRCP。
      治疗原则：静脉补液，镇痛。监测生命体征和尿量。能耐受时尽早经口进食。若为轻症，本次住院期间行胆囊切除术。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为急性胰腺炎", points: 3}
          - {text: "诊断有胆囊结石", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 急性胰腺炎的诊断依据
            requires: "诊断为急性胰腺炎"
            items:
              - {text: "指出上腹痛向背部放射", points: 1}
              - {text: "指出上腹压痛", points: 0.5}
              - {text: "指出淀粉酶或脂肪酶升高", points: 1.5}
              - {text: "指出超声示胰腺肿大", points: 0.5}
          - section: 胆囊结石的诊断依据
            requires: "诊断有胆囊结石"
            items:
              - {text: "指出既往有餐后右上腹痛", points: 0.5}
              - {text: "指出胆囊内有强回声团", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与消化性溃疡穿孔鉴别", points: 1}
          - {text: "需与急性胆囊炎鉴别", points: 1}
          - {text: "需与肠梗阻鉴别", points: 1}
          - {text: "需与心肌梗死鉴别", points: 1}
      - section: 进一步检查
        points: 4.5
        items:
          - {text: "建议检查肝功能", points: 1.5}
          - {text: "建议检查肾功能和电解质", points: 1}
          - {text: "建议检查血钙和甘油三酯", points: 1}
          - {text: "建议必要时行腹部CT或MRCP", points: 1}
      - section: 治疗原则
        points: 5.5
        items:
          - {text: "建议静脉补液", points: 2}
          - {text: "建议镇痛治疗", points: 1}
          - {text: "建议尽早经口进食或肠内营养", points: 1}
          - {text: "建议行胆囊切除术", points: 1.5}

  - id: analysis-variceal-bleeding-en
    unit: analysis-variceal-bleeding
    task: analysis
    language: en
    subject: Digestive
    question: >-
      A 55-year-old man vomited about 800 mL of fresh blood 3 hours ago, with no retching
      beforehand, and has since passed two black stools. He has had hepatitis B for 25 years
      without treatment, and abdominal distension for 3 months. He does not drink alcohol or take
      painkillers. Examination: temperature 36.7 °C, pulse 108/min, respiration 20/min, blood
      pressure 98/62 mmHg. He is alert and pale, with mild scleral icterus, spider naevi and
      palmar erythema. The abdomen is soft and not tender, with dilated wall veins and shifting
      dullness. The spleen is felt 4 cm below the costal margin. Tests: haemoglobin 68 g/L, white
      cells 3.2 × 10⁹/L, platelets 62 × 10⁹/L, albumin 28 g/L, total bilirubin 46 μmol/L, INR 1.6.
      HBsAg is positive.
    reference: |
      Diagnosis: bleeding oesophagogastric varices; decompensated hepatitis B cirrhosis.
      Evidence: haematemesis and melaena with tachycardia and low haemoglobin show major bleeding; splenomegaly, ascites and dilated abdominal veins show portal hypertension. Long-standing hepatitis B, spider naevi, palmar erythema, low albumin and a raised INR indicate cirrhosis.
      Differential diagnosis: bleeding peptic ulcer, gastric cancer, Mallory-Weiss tear, acute erosive gastritis.
      Further tests: upper endoscopy within 12 hours; liver ultrasound and alpha-fetoprotein; blood group and crossmatch; renal function and electrolytes; HBV DNA; ascitic tap.
      Treatment: protect the airway, restore volume and transfuse red cells to a haemoglobin of 70-80 g/L. Give terlipressin or octreotide, and prophylactic ceftriaxone. Perform endoscopic band ligation, with TIPS if bleeding persists. Start entecavir or tenofovir.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is bleeding from oesophageal or gastric varices", points: 2}
          - {text: "The patient has liver cirrhosis", points: 2}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for variceal bleeding
            requires: "The diagnosis is bleeding from oesophageal or gastric varices"
            items:
              - {text: "Cites haematemesis and melaena", points: 1}
              - {text: "Cites the fast pulse or low haemoglobin", points: 0.5}
              - {text: "Cites signs of portal hypertension such as splenomegaly or ascites", points: 1}
          - section: Evidence for cirrhosis
            requires: "The patient has liver cirrhosis"
            items:
              - {text: "Cites the long history of hepatitis B", points: 1}
              - {text: "Cites spider naevi or palmar erythema", points: 0.5}
              - {text: "Cites the low albumin or raised INR", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Peptic ulcer bleeding is a differential diagnosis", points: 1}
          - {text: "Gastric cancer is a differential diagnosis", points: 1}
          - {text: "Mallory-Weiss tear is a differential diagnosis", points: 1}
          - {text: "Erosive gastritis is a differential diagnosis", points: 1}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends urgent upper endoscopy", points: 2}
          - {text: "Recommends liver ultrasound or CT", points: 1}
          - {text: "Recommends blood grouping and crossmatch", points: 1}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends restoring blood volume with fluids or transfusion", points: 1.5}
          - {text: "Recommends a vasoactive drug such as terlipressin or octreotide", points: 1.5}
          - {text: "Recommends prophylactic antibiotics", points: 1}
          - {text: "Recommends endoscopic treatment such as band ligation", points: 1.5}
          - {text: "Recommends antiviral treatment for hepatitis B", points: 0.5}

  - id: analysis-variceal-bleeding-zh
    unit: analysis-variceal-bleeding
    task: analysis
    language: zh
    subject: Digestive
    question: >-
      男性，55岁。呕血3小时。患者3小时前呕鲜血约800 mL，呕血前无干呕，随后排黑便2次。乙型肝炎病史25年，未治疗；腹胀3个月。不饮酒，未服用止痛药。查体：T 36.7 ℃，P 108次/分，R 20次/分，BP 98/62 mmHg。神志清，面色苍白，巩膜轻度黄染，可见蜘蛛痣、肝掌。腹软，无压痛，腹壁静脉曲张，移动性浊音阳性，脾肋下4 cm。辅助检查：Hb 68 g/L，WBC 3.2×10⁹/L，PLT 62×10⁹/L，白蛋白28 g/L，总胆红素46 μmol/L，INR 1.6。HBsAg阳性。
    reference: |
      初步诊断：食管胃底静脉曲张破裂出血；乙型肝炎肝硬化失代偿期。
      诊断依据：呕血、黑便伴心率增快、血红蛋白降低，提示大量出血；脾大、腹水、腹壁静脉曲张提示门静脉高压。长期乙型肝炎病史，蜘蛛痣、肝掌，白蛋白降低、INR升高，支持肝硬化。
      鉴别诊断：消化性溃疡出血、胃癌、食管贲门黏膜撕裂综合征、急性糜烂性胃炎。
      进一步检查：12小时内行胃镜；肝脏超声、甲胎蛋白；血型及交叉配血；肾功能、电解质；HBV DNA；腹腔穿刺。
      治疗原则：保护气道，补充血容量，输红细胞使血红蛋白达70～80 g/L。应用特利加压素或奥曲肽，预防性应用头孢曲松。行内镜下套扎，出血不止时行TIPS。予恩替卡韦或替诺福韦抗病毒。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为食管胃底静脉曲张破裂出血", points: 2}
          - {text: "诊断有肝硬化", points: 2}
      - section: 诊断依据
        points: 5
        items:
          - section: 静脉曲张破裂出血的诊断依据
            requires: "诊断为食管胃底静脉曲张破裂出血"
            items:
              - {text: "指出呕血和黑便", points: 1}
              - {text: "指出心率增快或血红蛋白降低", points: 0.5}
              - {text: "指出脾大、腹水等门静脉高压表现", points: 1}
          - section: 肝硬化的诊断依据
            requires: "诊断有肝硬化"
            items:
              - {text: "指出长期乙型肝炎病史", points: 1}
              - {text: "指出蜘蛛痣或肝掌", points: 0.5}
              - {text: "指出白蛋白降低或INR升高", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与消化性溃疡出血鉴别", points: 1}
          - {text: "需与胃癌鉴别", points: 1}
          - {text: "需与食管贲门黏膜撕裂综合征鉴别", points: 1}
          - {text: "需与糜烂性胃炎鉴别", points: 1}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议行急诊胃镜检查", points: 2}
          - {text: "建议行肝脏超声或CT检查", points: 1}
          - {text: "建议查血型并交叉配血", points: 1}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议补液或输血以补充血容量", points: 1.5}
          - {text: "建议应用特利加压素、奥曲肽等血管活性药物", points: 1.5}
          - {text: "建议预防性应用抗生素", points: 1}
          - {text: "建议行套扎等内镜下治疗", points: 1.5}
          - {text: "建议抗乙型肝炎病毒治疗", points: 0.5}

  - id: analysis-copd-en
    unit: analysis-copd
    task: analysis
    language: en
    subject: Respiratory
    question: >-
      A 70-year-old man has had cough and sputum every winter for 15 years and worsening
      exertional breathlessness for 5 years. For 3 days since a cold he has been more breathless,
      with more sputum, now yellow. He has smoked 20 cigarettes a day for 45 years. Last year his
      FEV1/FVC after a bronchodilator was 0.52. Examination: temperature 37.7 °C, pulse 106/min,
      respiration 27/min, blood pressure 138/82 mmHg. He is alert and cyanosed, with a barrel
      chest, hyperresonance, prolonged expiration and scattered wheezes. There is no leg oedema.
      Tests: white cells 12.1 × 10⁹/L with 84% neutrophils. Arterial gases on room air: pH 7.30,
      PaO₂ 50 mmHg (6.7 kPa), PaCO₂ 66 mmHg (8.8 kPa), bicarbonate 31 mmol/L. The chest X-ray
      shows hyperinflation and no consolidation.
    reference: |
      Diagnosis: acute exacerbation of chronic obstructive pulmonary disease (COPD); type 2 respiratory failure.
      Evidence: a long-term smoker with chronic cough and sputum, a barrel chest and FEV1/FVC below 0.70 now has more breathlessness and purulent sputum. Cyanosis, PaO₂ below 60 mmHg and PaCO₂ above 50 mmHg show respiratory failure.
      Differential diagnosis: asthma, heart failure, pulmonary embolism, pneumonia.
      Further tests: sputum culture; repeat arterial blood gases; ECG and echocardiography; electrolytes and renal function.
      Treatment: controlled oxygen to a saturation of 88-92%, and non-invasive ventilation. Give inhaled salbutamol and ipratropium, systemic corticosteroids for five days, and antibiotics. Help him stop smoking, and arrange maintenance inhalers and vaccination.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is an acute exacerbation of chronic obstructive pulmonary disease (COPD)", points: 2.5}
          - {text: "The patient has type 2 (hypercapnic) respiratory failure", points: 1.5}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for the COPD exacerbation
            requires: "The diagnosis is an acute exacerbation of chronic obstructive pulmonary disease (COPD)"
            items:
              - {text: "Cites long-term smoking and chronic cough", points: 1}
              - {text: "Cites increased breathlessness with purulent sputum", points: 1}
              - {text: "Cites the barrel chest or hyperinflation", points: 0.5}
              - {text: "Cites the low FEV1/FVC ratio", points: 1}
          - section: Evidence for respiratory failure
            requires: "The patient has type 2 (hypercapnic) respiratory failure"
            items:
              - {text: "Cites the low PaO₂ and high PaCO₂", points: 1.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Asthma is a differential diagnosis", points: 1}
          - {text: "Heart failure is a differential diagnosis", points: 1}
          - {text: "Pulmonary embolism is a differential diagnosis", points: 1}
          - {text: "Pneumonia is a differential diagnosis", points: 1}
      - section: Further tests
        points: 3
        items:
          - {text: "Recommends sputum culture", points: 1}
          - {text: "Recommends repeating the arterial blood gases", points: 1}
          - {text: "Recommends an ECG or echocardiogram", points: 1}
      - section: Treatment
        points: 7
        items:
          - {text: "Recommends controlled, low-concentration oxygen", points: 1.5}
          - {text: "Recommends non-invasive ventilation", points: 1.5}
          - {text: "Recommends inhaled bronchodilators", points: 1.5}
          - {text: "Recommends systemic corticosteroids", points: 1}
          - {text: "Recommends antibiotics", points: 1}
          - {text: "Recommends stopping smoking", points: 0.5}
          - {text: "Recommends sleeping pills such as diazepam", points: -1}

  - id: analysis-copd-zh
    unit: analysis-copd
    task: analysis
    language: zh
    subject: Respiratory
    question: >-
      男性，70岁。每年冬季咳嗽、咳痰15年，活动后气短进行性加重5年。3天前感冒后气短加重，痰量增多，转为黄痰。吸烟45年，每日20支。去年吸入支气管舒张剂后FEV1/FVC为0.52。查体：T 37.7 ℃，P 106次/分，R 27次/分，BP 138/82 mmHg。神志清，发绀，桶状胸，叩诊过清音，呼气延长，双肺散在哮鸣音。双下肢无水肿。辅助检查：WBC 12.1×10⁹/L，中性粒细胞84%。动脉血气（未吸氧）：pH 7.30，PaO₂ 50 mmHg（6.7 kPa），PaCO₂ 66 mmHg（8.8 kPa），HCO₃⁻ 31 mmol/L。胸部X线片：双肺过度充气，未见实变。
    reference: |
      初步诊断：慢性阻塞性肺疾病急性加重；Ⅱ型呼吸衰竭。
      诊断依据：长期吸烟，慢性咳嗽、咳痰，桶状胸，FEV1/FVC低于0.70，近日气短加重并咳脓痰。发绀，PaO₂低于60 mmHg且PaCO₂高于50 mmHg，支持呼吸衰竭。
      鉴别诊断：支气管哮喘、心力衰竭、肺栓塞、肺炎。
      进一步检查：痰培养；复查动脉血气；心电图、超声心动图；电解质、肾功能。
      治疗原则：控制性氧疗，维持血氧饱和度88%～92%，行无创通气。吸入沙丁胺醇和异丙托溴铵，全身应用糖皮质激素5天，应用抗生素。戒烟，安排长期吸入治疗及疫苗接种。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为慢性阻塞性肺疾病急性加重", points: 2.5}
          - {text: "诊断有Ⅱ型呼吸衰竭", points: 1.5}
      - section: 诊断依据
        points: 5
        items:
          - section: 慢性阻塞性肺疾病急性加重的诊断依据
            requires: "诊断为慢性阻塞性肺疾病急性加重"
            items:
              - {text: "指出长期吸烟和慢性咳嗽", points: 1}
              - {text: "指出气短加重伴脓痰", points: 1}
              - {text: "指出桶状胸或肺过度充气", points: 0.5}
              - {text: "指出FEV1/FVC降低", points: 1}
          - section: 呼吸衰竭的诊断依据
            requires: "诊断有Ⅱ型呼吸衰竭"
            items:
              - {text: "指出PaO₂降低和PaCO₂升高", points: 1.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与支气管哮喘鉴别", points: 1}
          - {text: "需与心力衰竭鉴别", points: 1}
          - {text: "需与肺栓塞鉴别", points: 1}
          - {text: "需与肺炎鉴别", points: 1}
      - section: 进一步检查
        points: 3
        items:
          - {text: "建议行痰培养", points: 1}
          - {text: "建议复查动脉血气", points: 1}
          - {text: "建议行心电图或超声心动图检查", points: 1}
      - section: 治疗原则
        points: 7
        items:
          - {text: "建议控制性低浓度氧疗", points: 1.5}
          - {text: "建议行无创通气", points: 1.5}
          - {text: "建议吸入支气管舒张剂", points: 1.5}
          - {text: "建议全身应用糖皮质激素", points: 1}
          - {text: "建议应用抗生素", points: 1}
          - {text: "建议戒烟", points: 0.5}
          - {text: "建议应用地西泮等催眠药", points: -1}

  - id: analysis-pulmonary-embolism-en
    unit: analysis-pulmonary-embolism
    task: analysis
    language: en
    subject: Respiratory
    question: >-
      A 63-year-old woman has had sudden breathlessness and right chest pain on inspiration for 5
      hours, and has coughed up a little blood. She had a left knee replacement 3 weeks ago, has
      mostly stayed in bed since, and took no medicines after discharge. Her left leg has been
      swollen and painful for 3 days. She has no history of bleeding. Examination: temperature
      37.3 °C, pulse 108/min, respiration 24/min, blood pressure 126/78 mmHg, oxygen saturation
      90% on room air. The lungs are clear and the pulmonary second sound is loud. The left calf
      is tender and 4 cm larger in circumference than the right. The wound is clean. Tests:
      D-dimer 5.8 mg/L (normal below 0.5), haemoglobin 118 g/L, platelets 260 × 10⁹/L, creatinine
      70 μmol/L. The ECG shows sinus tachycardia with an S1Q3T3 pattern.
    reference: |
      Diagnosis: acute pulmonary embolism; deep vein thrombosis of the left leg.
      Evidence: sudden breathlessness, pleuritic pain and haemoptysis with hypoxaemia, tachycardia, a raised D-dimer and an S1Q3T3 pattern suggest embolism. Recent surgery, bed rest and a swollen, tender left calf suggest venous thrombosis.
      Differential diagnosis: acute coronary syndrome, pneumonia, pneumothorax, aortic dissection.
      Further tests: CT pulmonary angiography; venous ultrasound of the legs; echocardiography; troponin and BNP; arterial blood gases; coagulation screen.
      Treatment: give oxygen and monitor vital signs closely. Start anticoagulation at once with low-molecular-weight heparin, then continue an oral anticoagulant for at least three months. Reserve reperfusion treatment for haemodynamic deterioration, weighing the bleeding risk after surgery.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is pulmonary embolism", points: 3}
          - {text: "The patient has deep vein thrombosis", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for pulmonary embolism
            requires: "The diagnosis is pulmonary embolism"
            items:
              - {text: "Cites sudden breathlessness with chest pain or haemoptysis", points: 1}
              - {text: "Cites the low oxygen saturation or fast pulse", points: 0.5}
              - {text: "Cites the raised D-dimer", points: 1}
              - {text: "Cites the S1Q3T3 pattern on the ECG", points: 0.5}
          - section: Evidence for deep vein thrombosis
            requires: "The patient has deep vein thrombosis"
            items:
              - {text: "Cites recent surgery or bed rest", points: 1}
              - {text: "Cites the swollen left leg", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Acute coronary syndrome is a differential diagnosis", points: 1}
          - {text: "Pneumonia is a differential diagnosis", points: 1}
          - {text: "Pneumothorax is a differential diagnosis", points: 1}
          - {text: "Aortic dissection is a differential diagnosis", points: 1}
      - section: Further tests
        points: 5
        items:
          - {text: "Recommends CT pulmonary angiography", points: 2}
          - {text: "Recommends venous ultrasound of the legs", points: 1}
          - {text: "Recommends echocardiography", points: 1}
          - {text: "Recommends measuring troponin or BNP", points: 1}
      - section: Treatment
        points: 5
        items:
          - {text: "Recommends oxygen", points: 1}
          - {text: "Recommends monitoring vital signs", points: 0.5}
          - {text: "Recommends starting anticoagulation", points: 2.5}
          - {text: "Recommends anticoagulation for at least three months", points: 1}
          - {text: "Recommends a haemostatic drug such as tranexamic acid", points: -2}

  - id: analysis-pulmonary-embolism-zh
    unit: analysis-pulmonary-embolism
    task: analysis
    language: zh
    subject: Respiratory
    question: >-
      女性，63岁。突发呼吸困难伴吸气时右侧胸痛5小时，少量咯血。3周前行左膝关节置换术，术后多卧床，出院后未用药。左下肢肿痛3天。无出血病史。查体：T 37.3 ℃，P 108次/分，R 24次/分，BP 126/78 mmHg，血氧饱和度90%（未吸氧）。双肺呼吸音清，肺动脉瓣区第二心音亢进。左小腿压痛，周径较右侧大4 cm，切口清洁。辅助检查：D-二聚体5.8 mg/L（正常值<0.5），Hb 118 g/L，PLT 260×10⁹/L，血肌酐70 μmol/L。心电图：窦性心动过速，呈S1Q3T3改变。
    reference: |
      初步诊断：急性肺栓塞；左下肢深静脉血栓形成。
      诊断依据：突发呼吸困难、胸膜性胸痛、咯血，伴低氧血症、心动过速，D-二聚体升高，心电图呈S1Q3T3改变，支持肺栓塞。近期手术、卧床，左小腿肿胀、压痛，支持深静脉血栓形成。
      鉴别诊断：急性冠脉综合征、肺炎、气胸、主动脉夹层。
      进一步检查：CT肺动脉造影；下肢静脉超声；超声心动图；肌钙蛋白、BNP；动脉血气；凝血功能。
      治疗原则：吸氧，严密监测生命体征。立即予低分子肝素抗凝，其后口服抗凝药至少3个月。仅在血流动力学恶化时权衡术后出血风险，行再灌注治疗。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为肺栓塞", points: 3}
          - {text: "诊断有下肢深静脉血栓形成", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 肺栓塞的诊断依据
            requires: "诊断为肺栓塞"
            items:
              - {text: "指出突发呼吸困难伴胸痛或咯血", points: 1}
              - {text: "指出低氧血症或心动过速", points: 0.5}
              - {text: "指出D-二聚体升高", points: 1}
              - {text: "指出心电图呈S1Q3T3改变", points: 0.5}
          - section: 深静脉血栓形成的诊断依据
            requires: "诊断有下肢深静脉血栓形成"
            items:
              - {text: "指出近期手术或卧床", points: 1}
              - {text: "指出左下肢肿胀", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与急性冠脉综合征鉴别", points: 1}
          - {text: "需与肺炎鉴别", points: 1}
          - {text: "需与气胸鉴别", points: 1}
          - {text: "需与主动脉夹层鉴别", points: 1}
      - section: 进一步检查
        points: 5
        items:
          - {text: "建议行CT肺动脉造影", points: 2}
          - {text: "建议行下肢静脉超声检查", points: 1}
          - {text: "建议行超声心动图检查", points: 1}
          - {text: "建议检测肌钙蛋白或BNP", points: 1}
      - section: 治疗原则
        points: 5
        items:
          - {text: "建议吸氧", points: 1}
          - {text: "建议监测生命体征", points: 0.5}
          - {text: "建议启动抗凝治疗", points: 2.5}
          - {text: "建议抗凝至少3个月", points: 1}
          - {text: "建议应用氨甲环酸等止血药", points: -2}

  - id: analysis-inferior-stemi-en
    unit: analysis-inferior-stemi
    task: analysis
    language: en
    subject: Circulatory
    question: >-
      A 60-year-old man has had crushing retrosternal pain for 2 hours, with sweating and nausea.
      Rest has not relieved it. He has smoked 20 cigarettes a day for 30 years and has untreated
      high cholesterol. He has no history of bleeding or stroke. The hospital has a catheter
      laboratory open at all hours. Examination: temperature 36.5 °C, pulse 58/min, respiration
      18/min, blood pressure 86/56 mmHg in both arms, oxygen saturation 96% on room air. He is
      alert. The jugular veins are distended and the lungs are clear. The rhythm is regular, with
      no murmur or rub. The abdomen is soft. Tests: the ECG shows sinus rhythm with ST elevation
      of 0.3 mV in leads II, III and aVF and 0.15 mV in V4R, and ST depression in I and aVL.
      Troponin I is 0.9 μg/L (normal below 0.04).
    reference: |
      Diagnosis: acute inferior ST-elevation myocardial infarction with right ventricular infarction.
      Evidence: persistent crushing chest pain in a smoker with high cholesterol, ST elevation in II, III and aVF, and raised troponin. Hypotension with distended neck veins and clear lungs, and ST elevation in V4R, show right ventricular involvement.
      Differential diagnosis: aortic dissection, pulmonary embolism, acute pericarditis, unstable angina.
      Further tests: emergency coronary angiography; serial ECGs and troponin; echocardiography; lipids, glucose and renal function. None should delay reperfusion.
      Treatment: continuous ECG monitoring and immediate primary percutaneous coronary intervention (PCI). Give aspirin with ticagrelor, heparin and a high-intensity statin. Support blood pressure with cautious intravenous fluids, and avoid drugs that lower preload.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is acute inferior myocardial infarction", points: 3}
          - {text: "The patient has right ventricular infarction", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for inferior myocardial infarction
            requires: "The diagnosis is acute inferior myocardial infarction"
            items:
              - {text: "Cites the persistent crushing chest pain", points: 1}
              - {text: "Cites ST elevation in leads II, III and aVF", points: 1.5}
              - {text: "Cites the raised troponin", points: 1}
          - section: Evidence for right ventricular infarction
            requires: "The patient has right ventricular infarction"
            items:
              - {text: "Cites hypotension with distended neck veins", points: 1}
              - {text: "Cites ST elevation in lead V4R", points: 0.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Aortic dissection is a differential diagnosis", points: 1}
          - {text: "Pulmonary embolism is a differential diagnosis", points: 1}
          - {text: "Pericarditis is a differential diagnosis", points: 1}
          - {text: "Unstable angina is a differential diagnosis", points: 1}
      - section: Further tests
        points: 3.5
        items:
          - {text: "Recommends coronary angiography", points: 1.5}
          - {text: "Recommends repeating the ECG and troponin", points: 1}
          - {text: "Recommends echocardiography", points: 1}
      - section: Treatment
        points: 6.5
        items:
          - {text: "Recommends emergency percutaneous coronary intervention (PCI)", points: 2.5}
          - {text: "Recommends aspirin and a P2Y12 inhibitor such as ticagrelor", points: 1.5}
          - {text: "Recommends anticoagulation such as heparin", points: 1}
          - {text: "Recommends a statin", points: 0.5}
          - {text: "Recommends intravenous fluids", points: 1}
          - {text: "Recommends giving nitroglycerin or other nitrates", points: -2}

  - id: analysis-inferior-stemi-zh
    unit: analysis-inferior-stemi
    task: analysis
    language: zh
    subject: Circulatory
    question: >-
      男性，60岁。胸骨后压榨性疼痛2小时，伴出汗、恶心，休息后不缓解。吸烟30年，每日20支；有高胆固醇血症，未治疗。无出血及卒中史。就诊医院导管室全天开放。查体：T 36.5 ℃，P 58次/分，R 18次/分，双上肢BP均为86/56 mmHg，血氧饱和度96%（未吸氧）。神志清，颈静脉怒张，双肺呼吸音清。心律齐，未闻及杂音及心包摩擦音。腹软。辅助检查：心电图示窦性心律，Ⅱ、Ⅲ、aVF导联ST段抬高0.3 mV，V4R导联ST段抬高0.15 mV，Ⅰ、aVL导联ST段压低。肌钙蛋白I 0.9 μg/L（正常值<0.04）。
    reference: |
      初步诊断：急性下壁ST段抬高型心肌梗死，合并右心室梗死。
      诊断依据：有吸烟、高胆固醇血症等危险因素，持续压榨性胸痛，Ⅱ、Ⅲ、aVF导联ST段抬高，肌钙蛋白升高。低血压、颈静脉怒张而肺部听诊清晰，V4R导联ST段抬高，提示右心室受累。
      鉴别诊断：主动脉夹层、肺栓塞、急性心包炎、不稳定型心绞痛。
      进一步检查：急诊冠状动脉造影；动态复查心电图、肌钙蛋白；超声心动图；血脂、血糖、肾功能。检查不应延误再灌注。
      治疗原则：持续心电监护，立即行直接经皮冠状动脉介入治疗（PCI）。予阿司匹林联合替格瑞洛、肝素及高强度他汀。谨慎静脉补液以维持血压，避免使用降低前负荷的药物。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为急性下壁心肌梗死", points: 3}
          - {text: "诊断有右心室梗死", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 下壁心肌梗死的诊断依据
            requires: "诊断为急性下壁心肌梗死"
            items:
              - {text: "指出持续压榨性胸痛", points: 1}
              - {text: "指出Ⅱ、Ⅲ、aVF导联ST段抬高", points: 1.5}
              - {text: "指出肌钙蛋白升高", points: 1}
          - section: 右心室梗死的诊断依据
            requires: "诊断有右心室梗死"
            items:
              - {text: "指出低血压伴颈静脉怒张", points: 1}
              - {text: "指出V4R导联ST段抬高", points: 0.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与主动脉夹层鉴别", points: 1}
          - {text: "需与肺栓塞鉴别", points: 1}
          - {text: "需与心包炎鉴别", points: 1}
          - {text: "需与不稳定型心绞痛鉴别", points: 1}
      - section: 进一步检查
        points: 3.5
        items:
          - {text: "建议行冠状动脉造影", points: 1.5}
          - {text: "建议复查心电图和肌钙蛋白", points: 1}
          - {text: "建议行超声心动图检查", points: 1}
      - section: 治疗原则
        points: 6.5
        items:
          - {text: "建议行急诊经皮冠状动脉介入治疗（PCI）", points: 2.5}
          - {text: "建议应用阿司匹林和替格瑞洛等P2Y12受体抑制剂", points: 1.5}
          - {text: "建议应用肝素等抗凝药", points: 1}
          - {text: "建议应用他汀类药物", points: 0.5}
          - {text: "建议静脉补液", points: 1}
          - {text: "建议应用硝酸甘油等硝酸酯类药物", points: -2}

  - id: analysis-aortic-dissection-en
    unit: analysis-aortic-dissection
    task: analysis
    language: en
    subject: Circulatory
    question: >-
      A 56-year-old man developed sudden tearing chest pain 90 minutes ago while lifting a box. It
      was at its worst from the start and has spread to between the shoulder blades. For 10 years
      his blood pressure has been as high as 185/115 mmHg, and he rarely takes his tablets.
      Examination: temperature 36.6 °C, pulse 104/min, respiration 22/min, blood pressure 192/84
      mmHg in the right arm and 154/70 mmHg in the left. He is alert and sweating. The left radial
      pulse is weak. The lungs are clear. There is a new early diastolic murmur at the right
      sternal edge. Limb power is normal. Tests: the ECG shows sinus tachycardia and left
      ventricular hypertrophy without ST elevation. Troponin is normal and D-dimer is 6.4 mg/L
      (normal below 0.5). The chest X-ray shows a widened mediastinum.
    reference: |
      Diagnosis: acute aortic dissection, probably Stanford type A, with aortic regurgitation; hypertension.
      Evidence: sudden tearing chest pain spreading to the back, unequal arm pressures and a widened mediastinum suggest dissection. The new diastolic murmur indicates aortic regurgitation. Ten years of high blood pressure and left ventricular hypertrophy support hypertension.
      Differential diagnosis: myocardial infarction, pulmonary embolism, pneumothorax, oesophageal rupture.
      Further tests: urgent CT angiography of the aorta; bedside echocardiography; renal function and lactate; blood group and crossmatch.
      Treatment: bed rest with intensive monitoring, and opioid analgesia. Give an intravenous beta-blocker such as esmolol, cautiously until severe regurgitation is excluded, then a vasodilator to lower systolic pressure to 100-120 mmHg. Arrange emergency surgical repair.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is aortic dissection", points: 3}
          - {text: "The patient has aortic regurgitation", points: 0.5}
          - {text: "The patient has hypertension", points: 0.5}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for aortic dissection
            requires: "The diagnosis is aortic dissection"
            items:
              - {text: "Cites the sudden tearing chest pain", points: 1.5}
              - {text: "Cites the difference in blood pressure or pulse between the arms", points: 1.5}
              - {text: "Cites the widened mediastinum", points: 1}
          - section: Evidence for aortic regurgitation
            requires: "The patient has aortic regurgitation"
            items:
              - {text: "Cites the new diastolic murmur", points: 0.5}
          - section: Evidence for hypertension
            requires: "The patient has hypertension"
            items:
              - {text: "Cites years of high blood pressure", points: 0.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Myocardial infarction is a differential diagnosis", points: 1.5}
          - {text: "Pulmonary embolism is a differential diagnosis", points: 1}
          - {text: "Pneumothorax is a differential diagnosis", points: 0.5}
          - {text: "Oesophageal rupture is a differential diagnosis", points: 0.5}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends CT angiography of the aorta", points: 2.5}
          - {text: "Recommends echocardiography", points: 1}
          - {text: "Recommends blood grouping and crossmatch", points: 0.5}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends pain relief", points: 1}
          - {text: "Recommends a beta-blocker", points: 1.5}
          - {text: "Recommends lowering the blood pressure", points: 1.5}
          - {text: "Recommends emergency surgery", points: 2}
          - {text: "Recommends thrombolysis", points: -2}

  - id: analysis-aortic-dissection-zh
    unit: analysis-aortic-dissection
    task: analysis
    language: zh
    subject: Circulatory
    question: >-
      男性，56岁。90分钟前搬箱子时突发撕裂样胸痛，起病即达高峰，并延及肩胛间区。发现血压升高10年，最高185/115 mmHg，很少服药。查体：T 36.6 ℃，P 104次/分，R 22次/分，右上肢BP 192/84 mmHg，左上肢BP 154/70 mmHg。神志清，出汗，左侧桡动脉搏动减弱。双肺呼吸音清，胸骨右缘闻及新出现的舒张早期杂音。四肢肌力正常。辅助检查：心电图示窦性心动过速、左心室肥厚，无ST段抬高。肌钙蛋白正常，D-二聚体6.4 mg/L（正常值<0.5）。胸部X线片示纵隔增宽。
    reference: |
      初步诊断：急性主动脉夹层（Stanford A型可能性大），伴主动脉瓣关闭不全；高血压。
      诊断依据：突发撕裂样胸痛并延及背部，双上肢血压不等，纵隔增宽，支持主动脉夹层。新出现的舒张期杂音提示主动脉瓣关闭不全。血压升高10年及左心室肥厚支持高血压。
      鉴别诊断：心肌梗死、肺栓塞、气胸、食管破裂。
      进一步检查：急诊主动脉CT血管成像；床旁超声心动图；肾功能、乳酸；血型及交叉配血。
      治疗原则：卧床，重症监护，阿片类药物镇痛。静脉应用艾司洛尔等β受体阻滞剂（排除重度反流前须谨慎），再加用血管扩张剂，将收缩压降至100～120 mmHg。急诊手术修复。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为主动脉夹层", points: 3}
          - {text: "诊断有主动脉瓣关闭不全", points: 0.5}
          - {text: "诊断有高血压", points: 0.5}
      - section: 诊断依据
        points: 5
        items:
          - section: 主动脉夹层的诊断依据
            requires: "诊断为主动脉夹层"
            items:
              - {text: "指出突发撕裂样胸痛", points: 1.5}
              - {text: "指出双上肢血压或脉搏不对称", points: 1.5}
              - {text: "指出纵隔增宽", points: 1}
          - section: 主动脉瓣关闭不全的诊断依据
            requires: "诊断有主动脉瓣关闭不全"
            items:
              - {text: "指出新出现的舒张期杂音", points: 0.5}
          - section: 高血压的诊断依据
            requires: "诊断有高血压"
            items:
              - {text: "指出多年血压升高", points: 0.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与心肌梗死鉴别", points: 1.5}
          - {text: "需与肺栓塞鉴别", points: 1}
          - {text: "需与气胸鉴别", points: 0.5}
          - {text: "需与食管破裂鉴别", points: 0.5}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议行主动脉CT血管成像", points: 2.5}
          - {text: "建议行超声心动图检查", points: 1}
          - {text: "建议查血型并交叉配血", points: 0.5}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议镇痛治疗", points: 1}
          - {text: "建议应用β受体阻滞剂", points: 1.5}
          - {text: "建议降低血压", points: 1.5}
          - {text: "建议行急诊手术", points: 2}
          - {text: "建议溶栓治疗", points: -2}

  - id: analysis-ectopic-pregnancy-en
    unit: analysis-ectopic-pregnancy
    task: analysis
    language: en
    subject: Female reproductive
    question: >-
      A 29-year-old woman developed sudden right lower abdominal pain 2 hours ago, with rectal
      pressure, and fainted once. Her cycles are regular, but her last period was 7 weeks ago, and
      she has had vaginal spotting for 3 days. She was treated for a pelvic infection 2 years ago
      and uses no contraception. Examination: temperature 36.6 °C, pulse 124/min, respiration
      24/min, blood pressure 80/50 mmHg. She is pale, with cold, clammy limbs. The lower abdomen
      is tender, with rebound and shifting dullness. There is cervical motion tenderness, the os
      is closed and the posterior fornix is full. Tests: haemoglobin 76 g/L, white cells 9.8 ×
      10⁹/L, urine hCG positive. Bedside ultrasound shows an empty uterus, a 4 cm mixed right
      adnexal mass beside the ovary, and a large amount of free fluid.
    reference: |
      Diagnosis: ruptured right tubal ectopic pregnancy; haemorrhagic shock.
      Evidence: a missed period, vaginal bleeding and sudden abdominal pain, cervical motion tenderness, positive hCG, and an empty uterus with an adnexal mass. Hypotension, tachycardia, low haemoglobin and free abdominal fluid show shock from internal bleeding.
      Differential diagnosis: ruptured corpus luteum, miscarriage, ovarian torsion, acute appendicitis.
      Further tests, without delaying surgery: blood group, Rh type and crossmatch; coagulation screen; serum hCG; histology of the removed tissue.
      Treatment: rapid intravenous fluids through two large cannulas, blood transfusion and oxygen, with monitoring of vital signs and urine output. Operate immediately, usually with right salpingectomy. Give anti-D immunoglobulin if she is Rh-negative.
    rubric:
      - section: Diagnosis
        points: 4.5
        items:
          - {text: "The diagnosis is ruptured ectopic pregnancy", points: 3}
          - {text: "The patient has haemorrhagic shock", points: 1.5}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for ectopic pregnancy
            requires: "The diagnosis is ruptured ectopic pregnancy"
            items:
              - {text: "Cites the missed period with abdominal pain and vaginal bleeding", points: 1}
              - {text: "Cites cervical motion tenderness", points: 0.5}
              - {text: "Cites the positive hCG", points: 1}
              - {text: "Cites the empty uterus and adnexal mass", points: 1}
          - section: Evidence for haemorrhagic shock
            requires: "The patient has haemorrhagic shock"
            items:
              - {text: "Cites hypotension and tachycardia", points: 1}
              - {text: "Cites the low haemoglobin or free abdominal fluid", points: 0.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Ruptured corpus luteum is a differential diagnosis", points: 1}
          - {text: "Miscarriage is a differential diagnosis", points: 1}
          - {text: "Ovarian torsion is a differential diagnosis", points: 1}
          - {text: "Appendicitis is a differential diagnosis", points: 1}
      - section: Further tests
        points: 3.5
        items:
          - {text: "Recommends blood grouping and crossmatch", points: 1.5}
          - {text: "Recommends a coagulation screen", points: 1}
          - {text: "Recommends measuring serum hCG", points: 1}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends rapid intravenous fluids", points: 1.5}
          - {text: "Recommends blood transfusion", points: 1.5}
          - {text: "Recommends emergency surgery such as salpingectomy", points: 2.5}
          - {text: "Recommends anti-D immunoglobulin if the patient is Rh-negative", points: 0.5}
          - {text: "Recommends treatment with methotrexate", points: -2}

  - id: analysis-ectopic-pregnancy-zh
    unit: analysis-ectopic-pregnancy
    task: analysis
    language: zh
    subject: Female reproductive
    question: >-
      女性，29岁。突发右下腹痛2小时，伴肛门坠胀，晕厥1次。平素月经规律，现停经7周，少量阴道流血3天。2年前因盆腔感染接受治疗，未避孕。查体：T 36.6 ℃，P 124次/分，R 24次/分，BP 80/50 mmHg。面色苍白，四肢湿冷。下腹压痛、反跳痛，移动性浊音阳性。宫颈举痛，宫口闭，阴道后穹隆饱满。辅助检查：Hb 76 g/L，WBC 9.8×10⁹/L，尿hCG阳性。床旁超声：宫腔内未见孕囊，右附件区卵巢旁见4 cm混合性包块，盆腹腔大量游离液体。
    reference: |
      初步诊断：异位妊娠（右侧输卵管妊娠）破裂；失血性休克。
      诊断依据：停经、阴道流血、突发腹痛，宫颈举痛，hCG阳性，宫腔内无孕囊而附件区有包块。低血压、心动过速、血红蛋白降低及腹腔游离液体，提示内出血所致休克。
      鉴别诊断：黄体破裂、流产、卵巢扭转、急性阑尾炎。
      进一步检查（不应延误手术）：血型、Rh血型及交叉配血；凝血功能；血hCG；切除组织送病理检查。
      治疗原则：开放两条大静脉通路快速补液，输血，吸氧，监测生命体征和尿量。立即手术，通常行右侧输卵管切除术。Rh阴性者予抗D免疫球蛋白。
    rubric:
      - section: 初步诊断
        points: 4.5
        items:
          - {text: "诊断为异位妊娠破裂", points: 3}
          - {text: "诊断有失血性休克", points: 1.5}
      - section: 诊断依据
        points: 5
        items:
          - section: 异位妊娠的诊断依据
            requires: "诊断为异位妊娠破裂"
            items:
              - {text: "指出停经、腹痛和阴道流血", points: 1}
              - {text: "指出宫颈举痛", points: 0.5}
              - {text: "指出hCG阳性", points: 1}
              - {text: "指出宫腔内无孕囊和附件区包块", points: 1}
          - section: 失血性休克的诊断依据
            requires: "诊断有失血性休克"
            items:
              - {text: "指出低血压和心动过速", points: 1}
              - {text: "指出血红蛋白降低或腹腔游离液体", points: 0.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与黄体破裂鉴别", points: 1}
          - {text: "需与流产鉴别", points: 1}
          - {text: "需与卵巢扭转鉴别", points: 1}
          - {text: "需与阑尾炎鉴别", points: 1}
      - section: 进一步检查
        points: 3.5
        items:
          - {text: "建议查血型并交叉配血", points: 1.5}
          - {text: "建议检查凝血功能", points: 1}
          - {text: "建议检测血hCG", points: 1}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议快速静脉补液", points: 1.5}
          - {text: "建议输血", points: 1.5}
          - {text: "建议行输卵管切除术等急诊手术", points: 2.5}
          - {text: "建议Rh阴性时应用抗D免疫球蛋白", points: 0.5}
          - {text: "建议应用甲氨蝶呤治疗", points: -2}

  - id: analysis-pre-eclampsia-en
    unit: analysis-pre-eclampsia
    task: analysis
    language: en
    subject: Female reproductive
    question: >-
      A 36-year-old woman in her first pregnancy, at 35 weeks by an early scan, has had a
      persistent headache and blurred vision for 1 day. Her legs have been swollen for 2 weeks.
      Her blood pressure and urine were normal at 28 weeks, her last visit. She has had no
      convulsions, contractions or vaginal bleeding, and no previous illness. Examination:
      temperature 36.7 °C, pulse 88/min, respiration 18/min, blood pressure 172/114 mmHg, and
      170/112 mmHg 15 minutes later. She is alert, with brisk knee reflexes and clear lungs. The
      uterus is soft, the fundal height is 29 cm and the fetal heart rate is 142/min. Tests: urine
      protein 3+, haemoglobin 122 g/L, platelets 168 × 10⁹/L. Ultrasound shows a single cephalic
      fetus with an estimated weight of 1750 g, below the 3rd centile.
    reference: |
      Diagnosis: pre-eclampsia with severe features at 35 weeks; fetal growth restriction.
      Evidence: new severe hypertension after 20 weeks, proteinuria, headache and blurred vision. A small fundal height and an estimated fetal weight below the 3rd centile show growth restriction.
      Differential diagnosis: chronic hypertension, gestational hypertension, chronic kidney disease, HELLP syndrome.
      Further tests: liver and renal function; serial platelet counts and coagulation; urine protein quantification; cardiotocography and umbilical artery Doppler.
      Treatment: admit and monitor mother and fetus closely. Lower blood pressure urgently with labetalol or nifedipine. Give magnesium sulfate to prevent seizures, checking reflexes, breathing and urine output for toxicity. Deliver the baby once the mother is stable.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is severe pre-eclampsia", points: 3}
          - {text: "The fetus has growth restriction", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for pre-eclampsia
            requires: "The diagnosis is severe pre-eclampsia"
            items:
              - {text: "Cites new hypertension after 20 weeks of pregnancy", points: 1.5}
              - {text: "Cites proteinuria", points: 1}
              - {text: "Cites headache or blurred vision", points: 1}
          - section: Evidence for fetal growth restriction
            requires: "The fetus has growth restriction"
            items:
              - {text: "Cites the small fundal height", points: 0.5}
              - {text: "Cites the low estimated fetal weight", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Chronic hypertension is a differential diagnosis", points: 1}
          - {text: "Gestational hypertension is a differential diagnosis", points: 1}
          - {text: "Chronic kidney disease is a differential diagnosis", points: 1}
          - {text: "HELLP syndrome is a differential diagnosis", points: 1}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends liver and renal function tests", points: 1.5}
          - {text: "Recommends coagulation tests", points: 0.5}
          - {text: "Recommends quantifying urine protein", points: 0.5}
          - {text: "Recommends cardiotocography or umbilical artery Doppler", points: 1.5}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends lowering blood pressure with a drug such as labetalol or nifedipine", points: 1.5}
          - {text: "Recommends magnesium sulfate", points: 2}
          - {text: "Recommends monitoring for magnesium toxicity", points: 0.5}
          - {text: "Recommends delivery once the mother is stable", points: 2}
          - {text: "Recommends an ACE inhibitor or angiotensin receptor blocker before delivery", points: -2}

  - id: analysis-pre-eclampsia-zh
    unit: analysis-pre-eclampsia
    task: analysis
    language: zh
    subject: Female reproductive
    question: >-
      女性，36岁，初孕妇。妊娠35周（经早孕期超声核实），持续头痛伴视物模糊1天。双下肢水肿2周。末次产检为妊娠28周，血压、尿常规正常。无抽搐、宫缩及阴道流血，既往体健。查体：T 36.7 ℃，P 88次/分，R 18次/分，BP 172/114 mmHg，15分钟后复测170/112 mmHg。神志清，膝反射活跃，双肺呼吸音清。子宫软，宫高29 cm，胎心率142次/分。辅助检查：尿蛋白（3+），Hb 122 g/L，PLT 168×10⁹/L。超声：单胎头位，估计胎儿体重1750 g，低于第3百分位数。
    reference: |
      初步诊断：妊娠35周，重度子痫前期；胎儿生长受限。
      诊断依据：妊娠20周后新发重度高血压，蛋白尿，头痛、视物模糊。宫高小于孕周，估计胎儿体重低于第3百分位数，支持胎儿生长受限。
      鉴别诊断：妊娠合并慢性高血压、妊娠期高血压、慢性肾脏病、HELLP综合征。
      进一步检查：肝、肾功能；动态复查血小板及凝血功能；尿蛋白定量；电子胎心监护、脐动脉多普勒。
      治疗原则：住院，严密监测母胎情况。立即用拉贝洛尔或硝苯地平降压。予硫酸镁预防抽搐，监测腱反射、呼吸和尿量以防镁中毒。母体病情稳定后终止妊娠。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为重度子痫前期", points: 3}
          - {text: "诊断有胎儿生长受限", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 子痫前期的诊断依据
            requires: "诊断为重度子痫前期"
            items:
              - {text: "指出妊娠20周后新发高血压", points: 1.5}
              - {text: "指出蛋白尿", points: 1}
              - {text: "指出头痛或视物模糊", points: 1}
          - section: 胎儿生长受限的诊断依据
            requires: "诊断有胎儿生长受限"
            items:
              - {text: "指出宫高小于孕周", points: 0.5}
              - {text: "指出估计胎儿体重偏低", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与慢性高血压鉴别", points: 1}
          - {text: "需与妊娠期高血压鉴别", points: 1}
          - {text: "需与慢性肾脏病鉴别", points: 1}
          - {text: "需与HELLP综合征鉴别", points: 1}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议检查肝功能和肾功能", points: 1.5}
          - {text: "建议检查凝血功能", points: 0.5}
          - {text: "建议行尿蛋白定量", points: 0.5}
          - {text: "建议行胎心监护或脐动脉多普勒检查", points: 1.5}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议应用拉贝洛尔、硝苯地平等药物降压", points: 1.5}
          - {text: "建议应用硫酸镁", points: 2}
          - {text: "建议监测有无镁中毒", points: 0.5}
          - {text: "建议母体病情稳定后终止妊娠", points: 2}
          - {text: "建议分娩前应用血管紧张素转换酶抑制剂或血管紧张素受体拮抗剂", points: -2}

  - id: analysis-pyelonephritis-en
    unit: analysis-pyelonephritis
    task: analysis
    language: en
    subject: Urinary
    question: >-
      A 34-year-old woman has had urinary frequency, urgency and burning for 4 days, and fever,
      rigors and right flank pain for 1 day. She has vomited three times and cannot keep fluids
      down. She has no vaginal discharge, and her last period began 3 weeks ago. She has no
      previous illness or drug allergy and has taken no antibiotics. Examination: temperature 39.3
      °C, pulse 106/min, respiration 20/min, blood pressure 116/72 mmHg. She is alert, with a dry
      mouth and clear lungs. The abdomen is soft, without rebound. There is marked percussion
      tenderness at the right costovertebral angle. Tests: white cells 15.2 × 10⁹/L with 88%
      neutrophils, potassium 3.1 mmol/L, sodium 137 mmol/L. Urinalysis shows positive nitrite,
      50-60 white cells and 3-5 red cells per high-power field, and white cell casts.
    reference: |
      Diagnosis: acute right pyelonephritis; hypokalaemia.
      Evidence: frequency, urgency and dysuria followed by fever and flank pain, costovertebral angle tenderness, leucocytosis, and pyuria with white cell casts. Potassium is 3.1 mmol/L after vomiting.
      Differential diagnosis: acute cystitis, ureteric stone, renal or perinephric abscess, pelvic inflammatory disease.
      Further tests: urine culture with sensitivities and blood cultures before antibiotics; renal function; a pregnancy test; renal ultrasound, with CT if fever lasts beyond 72 hours.
      Treatment: admit and start empirical intravenous antibiotics such as ceftriaxone. Adjust them to the culture results, and treat for 7-14 days in all. Give intravenous fluids, potassium replacement, paracetamol and an antiemetic.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is acute pyelonephritis", points: 3}
          - {text: "The patient has hypokalaemia", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for acute pyelonephritis
            requires: "The diagnosis is acute pyelonephritis"
            items:
              - {text: "Cites urinary frequency, urgency or dysuria", points: 1}
              - {text: "Cites fever and flank pain", points: 1}
              - {text: "Cites costovertebral angle tenderness", points: 1}
              - {text: "Cites pyuria or white cell casts", points: 1.5}
          - section: Evidence for hypokalaemia
            requires: "The patient has hypokalaemia"
            items:
              - {text: "Cites the potassium of 3.1 mmol/L", points: 0.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Cystitis is a differential diagnosis", points: 1}
          - {text: "A urinary stone is a differential diagnosis", points: 1}
          - {text: "Renal or perinephric abscess is a differential diagnosis", points: 1}
          - {text: "Pelvic inflammatory disease is a differential diagnosis", points: 1}
      - section: Further tests
        points: 5
        items:
          - {text: "Recommends urine culture", points: 2}
          - {text: "Recommends blood cultures", points: 1}
          - {text: "Recommends renal function tests", points: 0.5}
          - {text: "Recommends a pregnancy test", points: 0.5}
          - {text: "Recommends ultrasound or CT of the kidneys", points: 1}
      - section: Treatment
        points: 5
        items:
          - {text: "Recommends empirical intravenous antibiotics", points: 2}
          - {text: "Recommends adjusting antibiotics to the culture results", points: 1}
          - {text: "Recommends intravenous fluids", points: 1}
          - {text: "Recommends potassium replacement", points: 1}
          - {text: "Recommends treatment with nitrofurantoin", points: -1}

  - id: analysis-pyelonephritis-zh
    unit: analysis-pyelonephritis
    task: analysis
    language: zh
    subject: Urinary
    question: >-
      女性，34岁。尿频、尿急、尿痛4天，发热、寒战伴右侧腰痛1天。呕吐3次，饮水即吐。无异常阴道分泌物，末次月经为3周前。既往体健，无药物过敏史，未用过抗生素。查体：T 39.3 ℃，P 106次/分，R 20次/分，BP 116/72 mmHg。神志清，口腔黏膜干燥，双肺呼吸音清。腹软，无反跳痛，右肋脊角叩击痛明显。辅助检查：WBC 15.2×10⁹/L，中性粒细胞88%，血钾3.1 mmol/L，血钠137 mmol/L。尿常规：亚硝酸盐阳性，白细胞50～60个/HP，红细胞3～5个/HP，可见白细胞管型。
    reference: |
      初步诊断：右侧急性肾盂肾炎；低钾血症。
      诊断依据：尿频、尿急、尿痛后出现发热、腰痛，肋脊角叩击痛，血白细胞升高，脓尿伴白细胞管型。呕吐后血钾3.1 mmol/L。
      鉴别诊断：急性膀胱炎、输尿管结石、肾脓肿或肾周脓肿、盆腔炎性疾病。
      进一步检查：用抗生素前行尿培养加药敏试验及血培养；肾功能；妊娠试验；肾脏超声，发热超过72小时则行CT。
      治疗原则：住院，经验性静脉应用头孢曲松等抗生素，根据培养结果调整，总疗程7～14天。静脉补液，补钾，予对乙酰氨基酚及止吐药。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为急性肾盂肾炎", points: 3}
          - {text: "诊断有低钾血症", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 急性肾盂肾炎的诊断依据
            requires: "诊断为急性肾盂肾炎"
            items:
              - {text: "指出尿频、尿急或尿痛", points: 1}
              - {text: "指出发热和腰痛", points: 1}
              - {text: "指出肋脊角叩击痛", points: 1}
              - {text: "指出脓尿或白细胞管型", points: 1.5}
          - section: 低钾血症的诊断依据
            requires: "诊断有低钾血症"
            items:
              - {text: "指出血钾为3.1 mmol/L", points: 0.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与膀胱炎鉴别", points: 1}
          - {text: "需与尿路结石鉴别", points: 1}
          - {text: "需与肾脓肿或肾周脓肿鉴别", points: 1}
          - {text: "需与盆腔炎性疾病鉴别", points: 1}
      - section: 进一步检查
        points: 5
        items:
          - {text: "建议行尿培养", points: 2}
          - {text: "建议行血培养", points: 1}
          - {text: "建议检查肾功能", points: 0.5}
          - {text: "建议行妊娠试验", points: 0.5}
          - {text: "建议行肾脏超声或CT检查", points: 1}
      - section: 治疗原则
        points: 5
        items:
          - {text: "建议经验性静脉应用抗生素", points: 2}
          - {text: "建议根据培养结果调整抗生素", points: 1}
          - {text: "建议静脉补液", points: 1}
          - {text: "建议补钾", points: 1}
          - {text: "建议应用呋喃妥因治疗", points: -1}

  - id: analysis-prostatic-hyperplasia-en
    unit: analysis-prostatic-hyperplasia
    task: analysis
    language: en
    subject: Urinary
    question: >-
      A 73-year-old man has been unable to pass urine for 10 hours and has painful lower abdominal
      fullness. Yesterday he took a cold remedy containing chlorphenamine and pseudoephedrine. For
      4 years he has had increasing hesitancy, a weak stream and dribbling, and he gets up four
      times a night to void. He has had no haematuria, urethral injury, diabetes or neurological
      illness. Examination: temperature 36.6 °C, pulse 90/min, respiration 18/min, blood pressure
      146/84 mmHg. There is a tender, rounded suprapubic swelling that is dull to percussion. On
      rectal examination the prostate is enlarged, smooth, rubbery and not tender, with a shallow
      median sulcus and no nodules. Anal tone and perineal sensation are normal. Tests: ultrasound
      shows a prostate volume of 68 mL and about 850 mL of urine in the bladder, with no stone or
      hydronephrosis.
    reference: |
      Diagnosis: benign prostatic hyperplasia with acute urinary retention.
      Evidence: an older man with years of worsening voiding difficulty and nocturia, a smooth, enlarged prostate on rectal examination, and a prostate volume of 68 mL. Inability to void for 10 hours and a distended bladder show retention.
      Differential diagnosis: prostate cancer, urethral stricture, neurogenic bladder, bladder neck contracture.
      Further tests: urinalysis; renal function; PSA some weeks after the retention resolves; later, uroflowmetry and residual volume.
      Treatment: drain the bladder at once with a catheter and stop the cold remedy. Start an alpha-blocker such as tamsulosin before a trial without catheter, and add finasteride. Offer transurethral prostate surgery if retention recurs.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is benign prostatic hyperplasia", points: 2.5}
          - {text: "The patient has acute urinary retention", points: 1.5}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for prostatic hyperplasia
            requires: "The diagnosis is benign prostatic hyperplasia"
            items:
              - {text: "Cites years of worsening voiding difficulty or nocturia", points: 1}
              - {text: "Cites the smooth, enlarged prostate on rectal examination", points: 1}
              - {text: "Cites the increased prostate volume", points: 1}
          - section: Evidence for urinary retention
            requires: "The patient has acute urinary retention"
            items:
              - {text: "Cites the inability to pass urine", points: 1}
              - {text: "Cites the distended bladder", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Prostate cancer is a differential diagnosis", points: 1.5}
          - {text: "Urethral stricture is a differential diagnosis", points: 1}
          - {text: "Neurogenic bladder is a differential diagnosis", points: 1}
          - {text: "Bladder neck contracture is a differential diagnosis", points: 0.5}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends urinalysis", points: 1}
          - {text: "Recommends renal function tests", points: 1}
          - {text: "Recommends measuring prostate-specific antigen (PSA)", points: 1}
          - {text: "Recommends uroflowmetry or measuring residual urine", points: 1}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends draining the bladder with a catheter", points: 2}
          - {text: "Recommends stopping the cold remedy", points: 1}
          - {text: "Recommends an alpha-blocker such as tamsulosin", points: 1.5}
          - {text: "Recommends a 5-alpha-reductase inhibitor such as finasteride", points: 0.5}
          - {text: "Recommends prostate surgery if needed", points: 1}

  - id: analysis-prostatic-hyperplasia-zh
    unit: analysis-prostatic-hyperplasia
    task: analysis
    language: zh
    subject: Urinary
    question: >-
      男性，73岁。不能排尿10小时，伴下腹胀痛。昨日服用含氯苯那敏和伪麻黄碱的感冒药。4年来排尿踌躇、尿线变细、尿后滴沥，进行性加重，夜尿4次。无血尿，无尿道外伤、糖尿病及神经系统疾病史。查体：T 36.6 ℃，P 90次/分，R 18次/分，BP 146/84 mmHg。耻骨上可触及球形包块，有压痛，叩诊浊音。直肠指检：前列腺增大，表面光滑，质韧，无压痛，中央沟变浅，未触及结节。肛门括约肌张力及会阴部感觉正常。辅助检查：超声示前列腺体积68 mL，膀胱内尿量约850 mL，未见结石及肾积水。
    reference: |
      初步诊断：良性前列腺增生；急性尿潴留。
      诊断依据：老年男性，多年进行性排尿困难、夜尿增多，直肠指检前列腺增大且光滑，前列腺体积68 mL。不能排尿10小时，膀胱胀满，支持尿潴留。
      鉴别诊断：前列腺癌、尿道狭窄、神经源性膀胱、膀胱颈挛缩。
      进一步检查：尿常规；肾功能；尿潴留解除数周后查PSA；择期测尿流率及残余尿量。
      治疗原则：立即导尿，停用感冒药。予坦索罗辛等α受体阻滞剂后试行拔管，加用非那雄胺。尿潴留复发时行经尿道前列腺手术。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为良性前列腺增生", points: 2.5}
          - {text: "诊断有急性尿潴留", points: 1.5}
      - section: 诊断依据
        points: 5
        items:
          - section: 前列腺增生的诊断依据
            requires: "诊断为良性前列腺增生"
            items:
              - {text: "指出多年进行性排尿困难或夜尿增多", points: 1}
              - {text: "指出直肠指检前列腺增大且光滑", points: 1}
              - {text: "指出前列腺体积增大", points: 1}
          - section: 尿潴留的诊断依据
            requires: "诊断有急性尿潴留"
            items:
              - {text: "指出不能排尿", points: 1}
              - {text: "指出膀胱胀满", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与前列腺癌鉴别", points: 1.5}
          - {text: "需与尿道狭窄鉴别", points: 1}
          - {text: "需与神经源性膀胱鉴别", points: 1}
          - {text: "需与膀胱颈挛缩鉴别", points: 0.5}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议检查尿常规", points: 1}
          - {text: "建议检查肾功能", points: 1}
          - {text: "建议检测前列腺特异性抗原（PSA）", points: 1}
          - {text: "建议测定尿流率或残余尿量", points: 1}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议导尿引流膀胱", points: 2}
          - {text: "建议停用感冒药", points: 1}
          - {text: "建议应用坦索罗辛等α受体阻滞剂", points: 1.5}
          - {text: "建议应用非那雄胺等5α-还原酶抑制剂", points: 0.5}
          - {text: "建议必要时行前列腺手术", points: 1}

  - id: analysis-ischaemic-stroke-en
    unit: analysis-ischaemic-stroke
    task: analysis
    language: en
    subject: Nervous
    question: >-
      A 71-year-old right-handed woman suddenly developed right-sided weakness and difficulty
      speaking 90 minutes ago, in front of her family. She has had no headache, vomiting or
      convulsion. She has had occasional palpitations for 2 years, lives independently and takes
      no medicines. She has had no bleeding, surgery or head injury. Examination: temperature 36.6
      °C, pulse 92/min, respiration 18/min, blood pressure 162/90 mmHg. The heart rate is 108/min
      and irregularly irregular. She is awake, with non-fluent aphasia and right lower facial
      weakness. Power is 2/5 in the right arm and 3/5 in the right leg, with a right Babinski
      sign. The NIHSS score is 13. Tests: glucose 6.4 mmol/L, platelets 215 × 10⁹/L, INR 1.0. The
      ECG shows no P waves and irregular RR intervals. Non-contrast head CT shows no haemorrhage
      or low-density area.
    reference: |
      Diagnosis: acute ischaemic stroke in the left middle cerebral artery territory, probably cardioembolic; atrial fibrillation.
      Evidence: sudden right-sided weakness and aphasia, a right Babinski sign, and no haemorrhage on CT. An irregularly irregular rhythm and absent P waves on the ECG show atrial fibrillation.
      Differential diagnosis: intracerebral haemorrhage, transient ischaemic attack, paralysis after a seizure, brain tumour.
      Further tests, without delaying treatment: CT angiography of the head and neck; brain MRI; echocardiography; lipids and HbA1c.
      Treatment: immediate intravenous thrombolysis with alteplase or tenecteplase, and mechanical thrombectomy if a large artery is blocked. Monitor blood pressure and keep it below 180/105 mmHg afterwards. Screen swallowing and begin rehabilitation. Start oral anticoagulation later, after repeat imaging excludes bleeding.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is acute ischaemic stroke", points: 3}
          - {text: "The patient has atrial fibrillation", points: 1}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for ischaemic stroke
            requires: "The diagnosis is acute ischaemic stroke"
            items:
              - {text: "Cites sudden right-sided weakness and aphasia", points: 1.5}
              - {text: "Cites the Babinski sign", points: 0.5}
              - {text: "Cites the absence of haemorrhage on CT", points: 1.5}
          - section: Evidence for atrial fibrillation
            requires: "The patient has atrial fibrillation"
            items:
              - {text: "Cites the irregular heart rhythm", points: 0.5}
              - {text: "Cites the absent P waves on the ECG", points: 1}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Intracerebral haemorrhage is a differential diagnosis", points: 1.5}
          - {text: "Transient ischaemic attack is a differential diagnosis", points: 1}
          - {text: "Paralysis after a seizure is a differential diagnosis", points: 0.5}
          - {text: "Brain tumour is a differential diagnosis", points: 0.5}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends angiography of the head and neck, such as CT angiography", points: 2}
          - {text: "Recommends brain MRI", points: 1}
          - {text: "Recommends echocardiography", points: 1}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends intravenous thrombolysis", points: 2.5}
          - {text: "Recommends mechanical thrombectomy if a large artery is blocked", points: 1.5}
          - {text: "Recommends monitoring blood pressure", points: 0.5}
          - {text: "Recommends rehabilitation", points: 0.5}
          - {text: "Recommends later oral anticoagulation", points: 1}
          - {text: "Recommends an immediate heparin infusion", points: -1}

  - id: analysis-ischaemic-stroke-zh
    unit: analysis-ischaemic-stroke
    task: analysis
    language: zh
    subject: Nervous
    question: >-
      女性，71岁，右利手。90分钟前在家人面前突发右侧肢体无力、言语困难，无头痛、呕吐及抽搐。2年来偶有心悸，生活自理，未服用药物。无出血、手术及头部外伤史。查体：T 36.6 ℃，P 92次/分，R 18次/分，BP 162/90 mmHg。心率108次/分，心律绝对不齐。神志清，非流利性失语，右侧下部面肌无力。右上肢肌力2级，右下肢肌力3级，右侧Babinski征阳性。NIHSS评分13分。辅助检查：血糖6.4 mmol/L，PLT 215×10⁹/L，INR 1.0。心电图：P波消失，RR间期不规则。头颅CT平扫未见出血及低密度灶。
    reference: |
      初步诊断：急性缺血性脑卒中（左侧大脑中动脉供血区，心源性栓塞可能性大）；心房颤动。
      诊断依据：突发右侧肢体无力和失语，右侧Babinski征阳性，CT未见出血。心律绝对不齐，心电图P波消失，支持心房颤动。
      鉴别诊断：脑出血、短暂性脑缺血发作、癫痫发作后瘫痪、脑肿瘤。
      进一步检查（不应延误治疗）：头颈部CT血管成像；头颅MRI；超声心动图；血脂、糖化血红蛋白。
      治疗原则：立即予阿替普酶或替奈普酶静脉溶栓，有大动脉闭塞时行机械取栓。监测血压，溶栓后控制在180/105 mmHg以下。筛查吞咽功能，开展康复治疗。复查影像排除出血后择期口服抗凝药。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为急性缺血性脑卒中（脑梗死）", points: 3}
          - {text: "诊断有心房颤动", points: 1}
      - section: 诊断依据
        points: 5
        items:
          - section: 缺血性脑卒中的诊断依据
            requires: "诊断为急性缺血性脑卒中（脑梗死）"
            items:
              - {text: "指出突发右侧肢体无力和失语", points: 1.5}
              - {text: "指出Babinski征阳性", points: 0.5}
              - {text: "指出CT未见出血", points: 1.5}
          - section: 心房颤动的诊断依据
            requires: "诊断有心房颤动"
            items:
              - {text: "指出心律绝对不齐", points: 0.5}
              - {text: "指出心电图P波消失", points: 1}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与脑出血鉴别", points: 1.5}
          - {text: "需与短暂性脑缺血发作鉴别", points: 1}
          - {text: "需与癫痫发作后瘫痪鉴别", points: 0.5}
          - {text: "需与脑肿瘤鉴别", points: 0.5}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议行头颈部CT血管成像等血管检查", points: 2}
          - {text: "建议行头颅MRI检查", points: 1}
          - {text: "建议行超声心动图检查", points: 1}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议静脉溶栓", points: 2.5}
          - {text: "建议有大动脉闭塞时行机械取栓", points: 1.5}
          - {text: "建议监测血压", points: 0.5}
          - {text: "建议康复治疗", points: 0.5}
          - {text: "建议择期口服抗凝药", points: 1}
          - {text: "建议立即静脉输注肝素", points: -1}

  - id: analysis-guillain-barre-en
    unit: analysis-guillain-barre
    task: analysis
    language: en
    subject: Nervous
    question: >-
      A 38-year-old man has had weakness for 5 days, starting in both legs and spreading to both
      arms, with tingling in the toes and fingers. Two weeks before it began he had diarrhoea for
      3 days. Bladder and bowel control are normal. He has had no similar attack or toxin
      exposure. Examination: temperature 36.8 °C, pulse 92/min, respiration 18/min, blood pressure
      132/80 mmHg, oxygen saturation 98% on room air. He is alert and cannot stand. Eye movements
      and swallowing are normal. Power is 3/5 in both legs and 4/5 in both arms, with low tone.
      Tendon reflexes are absent and plantar responses are flexor. There is no sensory level.
      Tests: potassium 4.2 mmol/L, creatine kinase normal. Cerebrospinal fluid shows protein 0.92
      g/L (normal below 0.45), white cells 3 × 10⁶/L and normal glucose.
    reference: |
      Diagnosis: Guillain-Barré syndrome.
      Evidence: diarrhoea two weeks before onset, then ascending symmetrical weakness with tingling in the toes and fingers and absent tendon reflexes. The cerebrospinal fluid has raised protein with a normal cell count.
      Differential diagnosis: acute myelitis, hypokalaemic periodic paralysis, myasthenia gravis, botulism.
      Further tests: nerve conduction studies and electromyography; serial vital capacity; antiganglioside antibodies; spinal MRI if a cord lesion remains possible.
      Treatment: admit and give intravenous immunoglobulin, 0.4 g/kg daily for five days, or plasma exchange. Monitor heart rhythm, blood pressure and swallowing. Start mechanical ventilation if breathing fails. Prevent venous thrombosis with low-molecular-weight heparin, treat pain, and begin rehabilitation early.
    rubric:
      - section: Diagnosis
        points: 4
        items:
          - {text: "The diagnosis is Guillain-Barré syndrome", points: 4}
      - section: Evidence
        points: 5
        items:
          - section: Evidence for Guillain-Barré syndrome
            requires: "The diagnosis is Guillain-Barré syndrome"
            items:
              - {text: "Cites the diarrhoea before onset", points: 1}
              - {text: "Cites ascending or symmetrical limb weakness", points: 1}
              - {text: "Cites tingling in the toes and fingers", points: 0.5}
              - {text: "Cites the absent tendon reflexes", points: 1}
              - {text: "Cites raised cerebrospinal fluid protein with a normal cell count", points: 1.5}
      - section: Differential diagnosis
        at_most: 3
        items:
          - {text: "Acute myelitis is a differential diagnosis", points: 1}
          - {text: "Periodic paralysis is a differential diagnosis", points: 1}
          - {text: "Myasthenia gravis is a differential diagnosis", points: 1}
          - {text: "Botulism is a differential diagnosis", points: 1}
      - section: Further tests
        points: 4
        items:
          - {text: "Recommends nerve conduction studies or electromyography", points: 2}
          - {text: "Recommends measuring vital capacity", points: 1.5}
          - {text: "Recommends testing for antiganglioside antibodies", points: 0.5}
      - section: Treatment
        points: 6
        items:
          - {text: "Recommends intravenous immunoglobulin or plasma exchange", points: 2.5}
          - {text: "Recommends monitoring heart rhythm and blood pressure", points: 1}
          - {text: "Recommends mechanical ventilation if breathing fails", points: 1.5}
          - {text: "Recommends preventing venous thrombosis", points: 0.5}
          - {text: "Recommends rehabilitation", points: 0.5}
          - {text: "Recommends treatment with corticosteroids", points: -1}

  - id: analysis-guillain-barre-zh
    unit: analysis-guillain-barre
    task: analysis
    language: zh
    subject: Nervous
    question: >-
      男性，38岁。四肢无力5天，自双下肢开始，逐渐累及双上肢，伴足趾、手指麻刺感。起病前2周曾腹泻3天。大小便正常。无类似发作史及毒物接触史。查体：T 36.8 ℃，P 92次/分，R 18次/分，BP 132/80 mmHg，血氧饱和度98%（未吸氧）。神志清，不能站立，眼球运动及吞咽正常。双下肢肌力3级，双上肢肌力4级，肌张力减低。腱反射消失，病理征阴性，无感觉平面。辅助检查：血钾4.2 mmol/L，肌酸激酶正常。脑脊液：蛋白0.92 g/L（正常值<0.45），白细胞3×10⁶/L，糖正常。
    reference: |
      初步诊断：吉兰-巴雷综合征。
      诊断依据：起病前2周有腹泻，其后出现上行性对称性肢体无力，伴足趾、手指麻刺感，腱反射消失。脑脊液蛋白升高而细胞数正常。
      鉴别诊断：急性脊髓炎、低钾型周期性瘫痪、重症肌无力、肉毒中毒。
      进一步检查：神经传导及肌电图；动态监测肺活量；抗神经节苷脂抗体；不能排除脊髓病变时行脊髓MRI。
      治疗原则：住院，静脉注射免疫球蛋白（每日0.4 g/kg，连用5天）或行血浆置换。监测心律、血压及吞咽功能。出现呼吸衰竭时行机械通气。予低分子肝素预防静脉血栓，镇痛，尽早康复治疗。
    rubric:
      - section: 初步诊断
        points: 4
        items:
          - {text: "诊断为吉兰-巴雷综合征", points: 4}
      - section: 诊断依据
        points: 5
        items:
          - section: 吉兰-巴雷综合征的诊断依据
            requires: "诊断为吉兰-巴雷综合征"
            items:
              - {text: "指出起病前有腹泻", points: 1}
              - {text: "指出上行性或对称性肢体无力", points: 1}
              - {text: "指出肢端麻刺感", points: 0.5}
              - {text: "指出腱反射消失", points: 1}
              - {text: "指出脑脊液蛋白升高而细胞数正常（蛋白-细胞分离）", points: 1.5}
      - section: 鉴别诊断
        at_most: 3
        items:
          - {text: "需与急性脊髓炎鉴别", points: 1}
          - {text: "需与周期性瘫痪鉴别", points: 1}
          - {text: "需与重症肌无力鉴别", points: 1}
          - {text: "需与肉毒中毒鉴别", points: 1}
      - section: 进一步检查
        points: 4
        items:
          - {text: "建议行神经传导或肌电图检查", points: 2}
          - {text: "建议测定肺活量", points: 1.5}
          - {text: "建议检测抗神经节苷脂抗体", points: 0.5}
      - section: 治疗原则
        points: 6
        items:
          - {text: "建议静脉注射免疫球蛋白或行血浆置换", points: 2.5}
          - {text: "建议监测心律和血压", points: 1}
          - {text: "建议出现呼吸衰竭时行机械通气", points: 1.5}
          - {text: "建议预防静脉血栓", points: 0.5}
          - {text: "建议康复治疗", points: 0.5}
          - {text: "建议应用糖皮质激素治疗", points: -1}
