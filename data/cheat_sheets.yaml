# One cheat sheet for each subject and language, for the knowledge-augmented prompts.
# Model-written and not clinically validated. For research, not for clinical use.
# A blank line starts a new topic.
provenance: Model-written; not clinically validated.
cheat_sheets:
  - subject: Digestive
    language: en
    title: Digestive system
    text: |
      History. For abdominal pain ask about onset, site, character, radiation and relation to meals, and about fever, vomiting, jaundice and passage of stool and wind. For dysphagia ask about solids and liquids, progression, pain, regurgitation and hoarseness. For diarrhoea or bleeding ask about frequency, amount, colour, mucus, tenesmus and travel. Always cover earlier tests and treatment, weight, alcohol, anti-inflammatory drugs, hepatitis and family history of cancer.

      Peptic ulcer causes recurrent epigastric pain related to meals. The main causes are Helicobacter pylori and anti-inflammatory drugs. Confirm by endoscopy and biopsy gastric ulcers to exclude cancer. Treat with a proton pump inhibitor and eradicate H. pylori. Sudden pain with a rigid abdomen and free air means perforation, which usually needs surgery.

      Acute pancreatitis needs two of three features: typical upper abdominal pain, amylase or lipase at least three times normal, and typical imaging. Look for gallstones, alcohol and high triglycerides. Exclude perforation, cholecystitis, obstruction and myocardial infarction. Check liver and renal function and calcium. Give fluids, analgesia and early enteral feeding, without prophylactic antibiotics. Remove the gallbladder during the same admission after a mild biliary attack.

      Cirrhosis combines liver failure (jaundice, spider naevi, low albumin, raised INR) with portal hypertension (splenomegaly, ascites, varices). Screen for liver cancer with ultrasound and alpha-fetoprotein, and treat the cause. For variceal bleeding crossmatch blood, restore volume, transfuse to a haemoglobin of 70-80 g/L, give terlipressin or octreotide and antibiotics, and perform endoscopy with band ligation within 12 hours. Ulcer, gastric cancer and a Mallory-Weiss tear also cause haematemesis.

      Acute cholecystitis causes persistent right upper abdominal pain, fever and a positive Murphy's sign. Ultrasound shows stones and a thick gallbladder wall. Treat with fluids, antibiotics and early laparoscopic cholecystectomy. Jaundice with rigors suggests cholangitis, which needs antibiotics and biliary drainage.

      Ulcerative colitis causes chronic bloody diarrhoea with mucus and urgency, sometimes with joint, skin or eye disease. Exclude infection by stool tests. Colonoscopy shows continuous inflammation extending from the rectum. Treat with mesalazine, corticosteroids for flares, and biologics or surgery for resistant disease.

      Oesophageal cancer causes progressive dysphagia, first for solids, with weight loss. Risks include smoking, alcohol, very hot drinks and Barrett's oesophagus. Confirm by endoscopic biopsy and stage with CT. Treatment is endoscopic resection, surgery or chemoradiotherapy according to stage, with nutritional support.

  - subject: Digestive
    language: zh
    title: 消化系统
    text: |
      问诊要点。腹痛应询问起病情况、部位、性质、放射及与进食的关系，有无发热、呕吐、黄疸及排便排气情况。吞咽困难应询问进食固体和流质的情况、是否进行性加重，有无疼痛、反流和声音嘶哑。腹泻或出血应询问次数、量、颜色，有无黏液、里急后重及旅行史。均需了解诊疗经过、体重变化、饮酒史、非甾体抗炎药使用史、肝炎史及肿瘤家族史。

      消化性溃疡表现为与进食相关的反复上腹痛，主要病因为幽门螺杆菌感染和非甾体抗炎药。胃镜可确诊，胃溃疡应活检以排除癌。治疗用质子泵抑制剂并根除幽门螺杆菌。突发腹痛、板状腹伴游离气体提示穿孔，通常需手术。

      急性胰腺炎的诊断需符合三项中的两项：典型上腹痛，淀粉酶或脂肪酶达正常上限3倍以上，典型影像学改变。应查找胆石、饮酒和高甘油三酯血症等病因，排除穿孔、胆囊炎、肠梗阻和心肌梗死，检查肝肾功能及血钙。予补液、镇痛和早期肠内营养，不预防性应用抗生素。轻症胆源性胰腺炎宜在同次住院期间切除胆囊。

      肝硬化表现为肝功能减退（黄疸、蜘蛛痣、白蛋白降低、INR升高）和门静脉高压（脾大、腹水、静脉曲张）。用超声和甲胎蛋白筛查肝癌，并治疗病因。静脉曲张出血时应配血、补充血容量，输血使血红蛋白达70～80 g/L，应用特利加压素或奥曲肽及抗生素，12小时内行胃镜及套扎。溃疡、胃癌和食管贲门黏膜撕裂也可引起呕血。

      急性胆囊炎表现为持续性右上腹痛、发热和Murphy征阳性，超声可见结石及胆囊壁增厚。予补液、抗生素，早期行腹腔镜胆囊切除术。黄疸伴寒战提示胆管炎，需抗感染并行胆道引流。

      溃疡性结肠炎表现为慢性腹泻、黏液脓血便和便急，可伴关节、皮肤或眼部病变。应行粪便检查排除感染，结肠镜见自直肠起始的连续性炎症。治疗用美沙拉秦，发作时用糖皮质激素，难治者用生物制剂或手术。

      食管癌表现为进行性吞咽困难，先为固体食物，伴体重下降。危险因素有吸烟、饮酒、过烫饮食和Barrett食管。内镜活检确诊，CT分期。按分期行内镜切除、手术或放化疗，并予营养支持。

  - subject: Respiratory
    language: en
    title: Respiratory system
    text: |
      History. For cough ask about duration, character and timing, and the amount and colour of sputum. For haemoptysis ask about volume and colour, and exclude bleeding from the nose or stomach. For breathlessness or wheeze ask about onset, triggers, night symptoms and what relieves it. Always cover fever, night sweats, chest pain, weight, earlier imaging and treatment, smoking, occupation, allergy, tuberculosis contact and medicines.

      Chronic obstructive pulmonary disease (COPD) causes chronic cough, sputum and breathlessness, usually in smokers, with FEV1/FVC below 0.70 after a bronchodilator. In an exacerbation exclude pneumonia, heart failure, pneumothorax and embolism, and check blood gases. PaO₂ below 60 mmHg with PaCO₂ above 50 mmHg is type 2 respiratory failure. Give oxygen to 88-92%, inhaled bronchodilators, five days of corticosteroids, and antibiotics for purulent sputum. Use non-invasive ventilation for respiratory acidosis. Avoid sedatives and support stopping smoking.

      Asthma causes variable wheeze, cough and chest tightness, often at night or after allergens or exercise. Confirm variable airflow obstruction by spirometry with a bronchodilator or by a challenge test. Long-term treatment must include an inhaled corticosteroid. Treat an attack with an inhaled beta-2 agonist, oxygen and systemic corticosteroids. A silent chest or drowsiness is life-threatening.

      Pulmonary embolism causes sudden breathlessness, pleuritic pain, haemoptysis or syncope, often after surgery or immobility. Look for a swollen leg. A normal D-dimer excludes it when clinical probability is low; otherwise request CT pulmonary angiography. Leg ultrasound finds venous thrombosis, and echocardiography and troponin grade the risk. Anticoagulate for at least three months. Reserve thrombolysis for haemodynamic instability.

      Pneumothorax causes sudden one-sided chest pain and breathlessness, with hyperresonance and reduced breath sounds. Confirm by chest X-ray or ultrasound. Observe a stable patient with few symptoms; otherwise aspirate or drain. Hypotension with tracheal deviation suggests tension: decompress at once, before imaging.

      Pulmonary tuberculosis causes prolonged cough, low fever, night sweats, weight loss and haemoptysis, with upper lobe infiltrates or cavities. Send sputum for smear, molecular testing and culture. Standard treatment of sensitive disease is isoniazid and rifampicin for six months, with pyrazinamide and ethambutol for the first two.

      Lung cancer should be suspected in an older smoker with a changed cough, haemoptysis, hoarseness or weight loss. Request contrast CT, then biopsy and staging. Treatment depends on histology, stage and molecular markers.

  - subject: Respiratory
    language: zh
    title: 呼吸系统
    text: |
      问诊要点。咳嗽应询问病程、性质、时间规律及痰量和颜色。咯血应询问量和颜色，并排除鼻腔或胃出血。呼吸困难或喘息应询问起病情况、诱因、夜间症状及缓解方式。均需了解有无发热、盗汗、胸痛、体重变化，既往影像检查及治疗，吸烟史、职业史、过敏史、结核接触史和用药史。

      慢性阻塞性肺疾病多见于吸烟者，表现为慢性咳嗽、咳痰和气短，吸入支气管舒张剂后FEV1/FVC低于0.70。急性加重时应排除肺炎、心力衰竭、气胸和肺栓塞，并查血气。PaO₂低于60 mmHg伴PaCO₂高于50 mmHg为Ⅱ型呼吸衰竭。氧疗目标为88%～92%，吸入支气管舒张剂，应用糖皮质激素5天，有脓痰时用抗生素。呼吸性酸中毒时行无创通气。避免使用镇静药，帮助戒烟。

      支气管哮喘表现为发作性喘息、咳嗽和胸闷，常在夜间、接触过敏原或运动后出现。支气管舒张试验或激发试验可证实可变的气流受限。长期治疗须包含吸入性糖皮质激素。发作时予吸入β₂受体激动剂、吸氧及全身糖皮质激素。沉默肺或嗜睡提示病情危重。

      肺栓塞表现为突发呼吸困难、胸膜性胸痛、咯血或晕厥，常发生于手术或制动后，应注意有无下肢肿胀。临床可能性低且D-二聚体正常可排除，否则行CT肺动脉造影。下肢超声可发现静脉血栓，超声心动图和肌钙蛋白用于危险分层。抗凝至少3个月，溶栓仅用于血流动力学不稳定者。

      气胸表现为突发一侧胸痛和呼吸困难，患侧叩诊鼓音、呼吸音减弱，胸部X线或超声可确诊。病情稳定且症状轻者可观察，否则行穿刺抽气或引流。低血压伴气管移位提示张力性气胸，应立即减压，不等待影像检查。

      肺结核表现为长期咳嗽、低热、盗汗、消瘦和咯血，可见上叶浸润影或空洞。应送痰涂片、分子检测和培养。敏感结核的标准方案为异烟肼和利福平6个月，前2个月加用吡嗪酰胺和乙胺丁醇。

      年长吸烟者出现咳嗽性质改变、咯血、声音嘶哑或消瘦时应怀疑肺癌。先行增强CT，再行活检和分期。治疗取决于病理类型、分期和分子标志物。

  - subject: Circulatory
    language: en
    title: Circulatory system
    text: |
      History. For chest pain ask about site, character, radiation, duration, triggers, relief by rest or nitroglycerin, and pain at rest. For palpitations ask about onset and ending, regularity, frequency and thyroid symptoms. Always cover breathlessness, oedema, sweating, fainting, exercise tolerance, earlier ECGs and medicines, hypertension, diabetes, cholesterol, smoking, stroke, bleeding and family history.

      ST-elevation myocardial infarction causes prolonged chest pain with ST elevation in adjacent leads and a rise in troponin. Leads II, III and aVF show the inferior wall, and V1-V4 the anterior wall. Exclude dissection, embolism and pericarditis. Give aspirin, a P2Y12 inhibitor, an anticoagulant and a statin. Perform primary PCI, or thrombolysis if PCI is over 120 minutes away. Hypotension, raised neck veins, clear lungs and ST elevation in V4R indicate right ventricular infarction: give fluids and avoid nitrates.

      Stable angina is chest pressure on exertion that settles within minutes of rest. Investigate with an ECG and coronary CT angiography or a stress test. Treat with nitroglycerin, a beta-blocker, aspirin and a statin. New, worsening or rest pain is unstable and needs urgent assessment with troponin.

      Aortic dissection causes abrupt tearing chest or back pain, often with hypertension, unequal pulses, aortic regurgitation or a wide mediastinum. Confirm by CT angiography; echocardiography shows valve and pericardial complications. Give analgesia and a beta-blocker before a vasodilator, aiming for a systolic pressure of 100-120 mmHg. Type A involves the ascending aorta and needs emergency surgery. Thrombolysis is contraindicated.

      Heart failure causes exertional breathlessness, orthopnoea, crackles, raised neck veins and oedema. Check natriuretic peptide and an echocardiogram. Relieve congestion with a loop diuretic. For reduced ejection fraction give sacubitril-valsartan or an ACE inhibitor, a beta-blocker, a mineralocorticoid antagonist and an SGLT2 inhibitor.

      Atrial fibrillation gives an irregularly irregular pulse with no P waves. Check thyroid function, electrolytes and an echocardiogram. Anticoagulate according to stroke risk, and control rate or rhythm. Haemodynamic instability needs electrical cardioversion.

      Hypertension is commonly defined as repeated clinic readings of at least 140/90 mmHg. Assess heart, kidney and retinal damage, and look for secondary causes in young or resistant patients. Reduce salt and weight, and use a renin-angiotensin blocker, calcium channel blocker or thiazide.

  - subject: Circulatory
    language: zh
    title: 循环系统
    text: |
      问诊要点。胸痛应询问部位、性质、放射、持续时间、诱因，休息或含服硝酸甘油能否缓解，静息时是否发作。心悸应询问起止方式、节律、频率及甲状腺相关症状。均需了解有无呼吸困难、水肿、出汗、晕厥，活动耐量，既往心电图和用药，以及高血压、糖尿病、血脂异常、吸烟、卒中、出血史和家族史。

      ST段抬高型心肌梗死表现为持续胸痛、相邻导联ST段抬高和肌钙蛋白升高。Ⅱ、Ⅲ、aVF导联对应下壁，V1～V4对应前壁。应排除主动脉夹层、肺栓塞和心包炎。予阿司匹林、P2Y12受体抑制剂、抗凝药和他汀。首选直接PCI，120分钟内不能完成则溶栓。低血压、颈静脉怒张、肺部听诊清晰及V4R导联ST段抬高提示右心室梗死，应补液并避免使用硝酸酯类。

      稳定型心绞痛为劳力时胸部压迫感，休息数分钟可缓解。检查包括心电图、冠状动脉CT血管成像或负荷试验。治疗用硝酸甘油、β受体阻滞剂、阿司匹林和他汀。新发、加重或静息时发作属不稳定型，需紧急评估并查肌钙蛋白。

      主动脉夹层表现为突发撕裂样胸背痛，常伴高血压、脉搏不对称、主动脉瓣关闭不全或纵隔增宽。CT血管成像可确诊，超声心动图可显示瓣膜和心包并发症。予镇痛，先用β受体阻滞剂再用血管扩张剂，收缩压目标为100～120 mmHg。A型累及升主动脉，需急诊手术。禁忌溶栓。

      心力衰竭表现为劳力性呼吸困难、端坐呼吸、肺部湿啰音、颈静脉怒张和水肿。应查利钠肽和超声心动图，用袢利尿剂减轻淤血。射血分数降低者予沙库巴曲缬沙坦或血管紧张素转换酶抑制剂、β受体阻滞剂、醛固酮受体拮抗剂和SGLT2抑制剂。

      心房颤动表现为心律绝对不齐、P波消失。应查甲状腺功能、电解质和超声心动图。根据卒中风险抗凝，并控制心室率或节律。血流动力学不稳定时行电复律。

      高血压通常指多次诊室血压不低于140/90 mmHg。应评估心、肾和视网膜损害，年轻或难治者需查找继发病因。限盐、减重，选用肾素-血管紧张素系统阻滞剂、钙通道阻滞剂或噻嗪类利尿剂。

  - subject: Female reproductive
    language: en
    title: Female reproductive system
    text: |
      History. Record the last menstrual period, cycle, age at menopause, pregnancies, births and contraception. For bleeding ask about amount, colour, timing and relation to intercourse. For pelvic pain ask about site, severity, relation to periods, progression, and pain with intercourse or defecation. Always cover discharge, fever, dizziness, weight, earlier scans and cervical screening, hormones, pelvic infection or surgery, and family history of cancer. Test for pregnancy whenever it is possible.

      Ectopic pregnancy causes a missed period, abdominal pain and vaginal bleeding, with positive hCG, an empty uterus and an adnexal mass. Exclude miscarriage, a ruptured corpus luteum, ovarian torsion and appendicitis. Shock with free fluid means rupture: crossmatch, give fluids and blood, and operate immediately. Methotrexate is only for stable patients without rupture. Give anti-D after surgery if Rh-negative.

      Pre-eclampsia is new hypertension after 20 weeks with proteinuria or organ dysfunction. Severe features include a pressure of at least 160/110 mmHg, persistent headache, visual symptoms, low platelets, and liver or kidney injury. Check for HELLP syndrome and assess fetal growth, heart rate and Doppler flow. Give labetalol or nifedipine, never an ACE inhibitor in pregnancy. With severe features give magnesium sulfate, watch reflexes and breathing, and deliver from 34 weeks once stable.

      Bleeding in late pregnancy that is painless suggests placenta praevia: locate the placenta by ultrasound before any digital examination. Pain with a hard, tender uterus suggests placental abruption. Resuscitate, check coagulation and deliver urgently if mother or fetus is compromised.

      Endometriosis causes worsening painful periods, deep pain with intercourse and infertility. Ultrasound may show an ovarian endometrioma, and laparoscopy can confirm. Treat with anti-inflammatory drugs, hormonal suppression or surgery, according to plans for pregnancy.

      Uterine fibroids cause heavy periods, anaemia and pressure symptoms, with a firm, irregular uterus. Confirm by ultrasound. Observe if there are no symptoms; otherwise correct anaemia and offer medical treatment, myomectomy or hysterectomy.

      Endometrial cancer must be excluded in postmenopausal bleeding. Risks include obesity, diabetes, unopposed oestrogen, tamoxifen and Lynch syndrome. Examine the cervix and perform transvaginal ultrasound; take a biopsy if the endometrium exceeds 4 mm or bleeding persists. The main treatment is hysterectomy with removal of both tubes and ovaries.

  - subject: Female reproductive
    language: zh
    title: 女性生殖系统
    text: |
      问诊要点。记录末次月经、月经周期、绝经年龄、孕产史和避孕方式。阴道流血应询问量、颜色、时间及与性生活的关系。盆腔痛应询问部位、程度、与月经的关系、是否进行性加重，有无性交痛或排便痛。均需了解白带、发热、头晕、体重变化，既往超声和宫颈癌筛查，激素使用史、盆腔感染或手术史及肿瘤家族史。凡有妊娠可能者均应行妊娠试验。

      异位妊娠表现为停经、腹痛和阴道流血，hCG阳性，宫腔内无孕囊而附件区有包块。应与流产、黄体破裂、卵巢扭转和阑尾炎鉴别。休克伴腹腔游离液体提示破裂，应配血、补液、输血并立即手术。甲氨蝶呤仅用于病情稳定且未破裂者。Rh阴性者术后予抗D免疫球蛋白。

      子痫前期指妊娠20周后新发高血压，伴蛋白尿或器官功能损害。严重表现包括血压不低于160/110 mmHg、持续头痛、视觉症状、血小板减少及肝肾损害。应排查HELLP综合征，评估胎儿生长、胎心和多普勒血流。降压用拉贝洛尔或硝苯地平，妊娠期禁用血管紧张素转换酶抑制剂。有严重表现者予硫酸镁并监测腱反射和呼吸，满34周者病情稳定后终止妊娠。

      妊娠晚期无痛性阴道流血提示前置胎盘，阴道指检前须先经超声确定胎盘位置。腹痛伴子宫板硬、压痛提示胎盘早剥。应复苏并查凝血功能，母体或胎儿情况恶化时紧急终止妊娠。

      子宫内膜异位症表现为进行性加重的痛经、深部性交痛和不孕。超声可见卵巢子宫内膜异位囊肿，腹腔镜可确诊。根据生育要求选用非甾体抗炎药、激素抑制治疗或手术。

      子宫肌瘤表现为经量增多、贫血和压迫症状，子宫质硬、形态不规则，超声可确诊。无症状者观察；有症状者纠正贫血，选用药物、肌瘤切除术或子宫切除术。

      绝经后阴道流血须排除子宫内膜癌。危险因素有肥胖、糖尿病、无孕激素拮抗的雌激素、他莫昔芬和林奇综合征。应检查宫颈并行经阴道超声，内膜厚度超过4 mm或持续流血时行活检。主要治疗为全子宫及双侧附件切除术。

  - subject: Urinary
    language: en
    title: Urinary system
    text: |
      History. For haematuria ask about colour, clots, timing within the stream and pain. For voiding trouble ask about frequency, urgency, dysuria, stream and nocturia. For oedema ask where it began, its daily pattern, urine volume, foamy urine, breathlessness and recent infection. Always cover fever, flank pain, weight, blood pressure, earlier tests and treatment, stones, diabetes, smoking, chemical exposure, anticoagulants, drugs that harm the kidney and family history.

      Acute pyelonephritis causes fever, flank pain and costovertebral tenderness, often after dysuria, with pyuria and white cell casts. Cystitis has no fever or flank pain. Culture urine before antibiotics, and blood if the patient is very ill. Check renal function, electrolytes and pregnancy status. Image for obstruction or abscess if severe or slow to improve. Give fluids and empirical antibiotics, intravenously if vomiting, then follow sensitivities. Nitrofurantoin does not treat kidney infection.

      A ureteric stone causes colicky flank pain radiating to the groin, with haematuria. Confirm by non-contrast CT, or ultrasound in pregnancy. Give an anti-inflammatory analgesic. Small stones often pass; others need lithotripsy or ureteroscopy. An obstructed, infected kidney needs antibiotics and emergency drainage.

      Benign prostatic hyperplasia causes progressive voiding difficulty and nocturia in older men, with a smooth, enlarged prostate. Exclude prostate cancer, urethral stricture and neurogenic bladder. Check urinalysis, creatinine, PSA, flow rate and residual volume. Treat with an alpha-blocker, a 5-alpha-reductase inhibitor for a large gland, or surgery. Anticholinergics and decongestants can precipitate retention, which needs a catheter.

      Bladder cancer typically causes painless visible haematuria in an older smoker or dye worker. Investigate with cystoscopy and CT urography. Early tumours are treated by transurethral resection and intravesical therapy; muscle-invasive disease usually needs chemotherapy and radical cystectomy.

      Nephrotic syndrome is proteinuria above 3.5 g a day with albumin below 30 g/L, oedema and high lipids. Look for diabetes, lupus and hepatitis B; most adults need a renal biopsy. Restrict salt, give diuretics and treat the cause. Watch for thrombosis and infection.

      Post-streptococcal glomerulonephritis causes haematuria, red cell casts, oedema and hypertension one to three weeks after a sore throat. Complement C3 is low and recovers within about eight weeks. Treatment is supportive, with salt restriction, diuretics and blood pressure control.

  - subject: Urinary
    language: zh
    title: 泌尿系统
    text: |
      问诊要点。血尿应询问颜色、有无血块、出现于排尿的哪一阶段及是否伴疼痛。排尿异常应询问尿频、尿急、尿痛、尿线和夜尿。水肿应询问起始部位、昼夜变化、尿量、泡沫尿、呼吸困难及前驱感染。均需了解发热、腰痛、体重、血压、诊疗经过，结石、糖尿病、吸烟、化学品接触史，抗凝药和肾毒性药物使用史及家族史。

      急性肾盂肾炎表现为发热、腰痛和肋脊角叩击痛，常先有尿痛，可见脓尿和白细胞管型。膀胱炎无发热和腰痛。用抗生素前留尿培养，重症者加做血培养。查肾功能、电解质并明确是否妊娠。病情重或好转慢者行影像检查，排除梗阻或脓肿。予补液和经验性抗生素，呕吐者静脉给药，再按药敏调整。呋喃妥因不能用于肾脏感染。

      输尿管结石表现为向腹股沟放射的腰部绞痛伴血尿。CT平扫可确诊，孕妇选用超声。予非甾体抗炎药镇痛。小结石多可自行排出，其余需体外碎石或输尿管镜治疗。梗阻合并感染时需用抗生素并急诊引流。

      良性前列腺增生表现为老年男性进行性排尿困难和夜尿增多，前列腺增大且光滑。应与前列腺癌、尿道狭窄和神经源性膀胱鉴别。查尿常规、肌酐、PSA、尿流率和残余尿量。治疗用α受体阻滞剂，腺体大者用5α-还原酶抑制剂，或行手术。抗胆碱药和减充血剂可诱发尿潴留，此时需导尿。

      膀胱癌的典型表现为无痛性肉眼血尿，多见于年长吸烟者或染料作业者。应行膀胱镜和CT尿路成像。早期肿瘤行经尿道切除加膀胱灌注，肌层浸润者通常需化疗和根治性膀胱切除术。

      肾病综合征表现为每日尿蛋白超过3.5 g、白蛋白低于30 g/L、水肿和高脂血症。应排查糖尿病、狼疮和乙型肝炎，多数成人需肾活检。予限盐、利尿并治疗病因，警惕血栓和感染。

      链球菌感染后肾小球肾炎在咽痛后1～3周出现血尿、红细胞管型、水肿和高血压。补体C3降低，约8周内恢复。以支持治疗为主，包括限盐、利尿和控制血压。

  - subject: Nervous
    language: en
    title: Nervous system
    text: |
      History. For headache ask about speed of onset, site, character, duration, frequency, triggers, aura, nausea, light sensitivity and painkiller use. For loss of consciousness ask a witness about warning, movements, duration, tongue biting, incontinence and recovery. For weakness ask when the patient was last well, how it spread, and about speech, sensation and sphincters. Always cover fever, head injury, earlier attacks, tests and treatment, vascular risks, alcohol, drugs and family history.

      Ischaemic stroke causes a sudden focal deficit such as hemiparesis or aphasia. Check glucose and obtain CT to exclude haemorrhage; early CT may be normal. Mimics include paralysis after a seizure and tumour. Give intravenous thrombolysis within 4.5 hours if eligible and pressure is below 185/110 mmHg. CT angiography finds large artery occlusion for thrombectomy. Screen swallowing and begin rehabilitation. Look for atrial fibrillation, which needs later oral anticoagulation; otherwise use antiplatelet treatment and a statin.

      Subarachnoid haemorrhage causes a sudden, very severe headache with vomiting and neck stiffness. Request non-contrast CT, then lumbar puncture if it is negative and suspicion remains. Find the aneurysm by angiography, secure it early by coiling or clipping, and give nimodipine.

      Guillain-Barré syndrome causes progressive symmetrical weakness with absent reflexes, often after diarrhoea or a respiratory infection. Spinal fluid shows raised protein with a normal cell count, and nerve conduction studies support the diagnosis. Exclude myelitis, periodic paralysis, myasthenia and botulism. Monitor vital capacity and heart rhythm, and ventilate if needed. Give immunoglobulin or plasma exchange; corticosteroids do not help.

      Migraine causes attacks of throbbing, often one-sided headache lasting 4-72 hours, with nausea or sensitivity to light and noise. Imaging is needed only for warning features. Treat attacks with an anti-inflammatory drug or a triptan, offer prevention when they are frequent, and avoid painkiller overuse.

      Epilepsy is a lasting tendency to unprovoked seizures. Distinguish it from syncope and hypoglycaemia, and request an ECG, EEG and brain MRI. A convulsion lasting five minutes is status epilepticus: protect the airway and give a benzodiazepine.

      Bacterial meningitis causes fever, headache, neck stiffness and confusion. Spinal fluid shows neutrophils, high protein and low glucose. Take blood cultures and give antibiotics with dexamethasone at once, without waiting for imaging.

  - subject: Nervous
    language: zh
    title: 神经系统
    text: |
      问诊要点。头痛应询问起病缓急、部位、性质、持续时间、频率、诱因、先兆、恶心、畏光及止痛药使用情况。意识丧失应向目击者询问先兆、抽搐形式、持续时间、舌咬伤、尿失禁及恢复情况。肢体无力应询问最后正常时间、发展过程，以及言语、感觉和括约肌功能。均需了解发热、头部外伤、既往发作、诊疗经过、血管危险因素、饮酒、用药和家族史。

      缺血性脑卒中表现为突发偏瘫、失语等局灶性神经功能缺损。应查血糖并行CT排除出血，早期CT可正常。需与癫痫发作后瘫痪和肿瘤鉴别。发病4.5小时内、符合条件且血压低于185/110 mmHg者行静脉溶栓。CT血管成像发现大动脉闭塞者可行取栓。筛查吞咽功能并开展康复。合并心房颤动者择期口服抗凝药，否则予抗血小板药和他汀。

      蛛网膜下腔出血表现为突发剧烈头痛，伴呕吐和颈项强直。首选CT平扫，阴性但仍怀疑时行腰椎穿刺。通过血管成像查找动脉瘤，尽早栓塞或夹闭，并予尼莫地平。

      吉兰-巴雷综合征表现为进行性对称性肢体无力和腱反射消失，常继发于腹泻或呼吸道感染。脑脊液蛋白升高而细胞数正常，神经传导检查可支持诊断。应与脊髓炎、周期性瘫痪、重症肌无力和肉毒中毒鉴别。监测肺活量和心律，必要时机械通气。予免疫球蛋白或血浆置换，糖皮质激素无效。

      偏头痛为发作性搏动性头痛，多为单侧，持续4～72小时，伴恶心或畏光、畏声。仅在有警示征象时需影像检查。发作时用非甾体抗炎药或曲普坦类，发作频繁者予预防治疗，避免过度使用止痛药。

      癫痫是具有反复非诱发性发作倾向的疾病。应与晕厥、低血糖鉴别，行心电图、脑电图和头颅MRI。惊厥持续5分钟即为癫痫持续状态，应保护气道并予苯二氮䓬类药物。

      细菌性脑膜炎表现为发热、头痛、颈项强直和意识障碍。脑脊液中性粒细胞增多、蛋白升高、糖降低。留取血培养后立即予抗生素和地塞米松，不等待影像检查。
