# Multiple-choice questions on real images that ship inside scikit-image and pydicom.
# The patients are invented; README.md says what each image's source documents.
# Questions on one image share a `unit`.
# Model-written and not clinically validated. For research, not for clinical use.
provenance: Model-written; not clinically validated.
cases:
  - id: vqa-fundus-finding-en
    unit: vqa-fundus
    language: en
    subject: Ophthalmology
    question_type: Diagnosis
    image: package:skimage/data/retina.jpg
    question: >-
      A 42-year-old with headaches has this fundus photograph taken. Which description fits it
      best?
    options:
      A: "Papilloedema"
      B: "Normal fundus"
      C: "Central retinal vein occlusion"
      D: "Retinal detachment"
    answer: B

  - id: vqa-fundus-finding-zh
    unit: vqa-fundus
    language: zh
    subject: Ophthalmology
    question_type: Diagnosis
    image: package:skimage/data/retina.jpg
    question: >-
      患者，42岁，因头痛行眼底照相，结果如图。最符合的是
    options:
      A: "视乳头水肿"
      B: "正常眼底"
      C: "视网膜中央静脉阻塞"
      D: "视网膜脱离"
    answer: B

  - id: vqa-fundus-side-en
    unit: vqa-fundus
    language: en
    subject: Ophthalmology
    question_type: Knowledge
    image: package:skimage/data/retina.jpg
    question: >-
      This image from a patient's eye examination was filed without a label. It is in the standard
      orientation. How should it be labelled?
    options:
      A: "Fluorescein angiogram, right eye"
      B: "Fluorescein angiogram, left eye"
      C: "Colour fundus photograph, right eye"
      D: "Colour fundus photograph, left eye"
    answer: D

  - id: vqa-fundus-side-zh
    unit: vqa-fundus
    language: zh
    subject: Ophthalmology
    question_type: Knowledge
    image: package:skimage/data/retina.jpg
    question: >-
      某患者眼科检查的图像如图，方向为常规方向，归档时未作标注。正确的标注是
    options:
      A: "右眼荧光素眼底血管造影"
      B: "左眼荧光素眼底血管造影"
      C: "右眼彩色眼底照片"
      D: "左眼彩色眼底照片"
    answer: D

  - id: vqa-retinal-lesions-en
    unit: vqa-retinal-detail
    language: en
    subject: Ophthalmology
    question_type: Abnormality
    image: package:skimage/data/microaneurysms.png
    question: >-
      A 57-year-old attends for eye screening. The image is an enlarged detail of the green
      channel of the fundus photograph. Which lesions does it show?
    options:
      A: "Microaneurysms"
      B: "Hard exudates"
      C: "Cotton-wool spots"
      D: "Drusen"
    answer: A

  - id: vqa-retinal-lesions-zh
    unit: vqa-retinal-detail
    language: zh
    subject: Ophthalmology
    question_type: Abnormality
    image: package:skimage/data/microaneurysms.png
    question: >-
      患者，57岁，行眼底筛查。图为眼底照片绿色通道的局部放大。图中所示病变是
    options:
      A: "微动脉瘤"
      B: "硬性渗出"
      C: "棉绒斑"
      D: "玻璃膜疣"
    answer: A

  - id: vqa-tissue-stain-en
    unit: vqa-histology
    language: en
    subject: Pathology
    question_type: Modality
    image: package:skimage/data/ihc.png
    question: >-
      A 63-year-old has a biopsy, and a section is shown. Which staining method was used?
    options:
      A: "Haematoxylin and eosin"
      B: "Masson's trichrome"
      C: "Immunohistochemistry"
      D: "Direct immunofluorescence"
    answer: C

  - id: vqa-tissue-stain-zh
    unit: vqa-histology
    language: zh
    subject: Pathology
    question_type: Modality
    image: package:skimage/data/ihc.png
    question: >-
      患者，63岁，活检组织切片如图。所用的染色方法是
    options:
      A: "苏木精-伊红染色"
      B: "Masson三色染色"
      C: "免疫组织化学染色"
      D: "直接免疫荧光染色"
    answer: C

  - id: vqa-tissue-organ-en
    unit: vqa-histology
    language: en
    subject: Pathology
    question_type: Organ
    image: package:skimage/data/ihc.png
    question: >-
      A patient's tissue section reaches the pathologist without its request form. From which
      organ does it most likely come?
    options:
      A: "Colon"
      B: "Heart"
      C: "Cerebellum"
      D: "Spleen"
    answer: A

  - id: vqa-tissue-organ-zh
    unit: vqa-histology
    language: zh
    subject: Pathology
    question_type: Organ
    image: package:skimage/data/ihc.png
    question: >-
      某患者的组织切片如图，送检时未附申请单。该组织最可能取自
    options:
      A: "结肠"
      B: "心脏"
      C: "小脑"
      D: "脾"
    answer: A

  - id: vqa-head-scan-en
    unit: vqa-head-scan
    language: en
    subject: Radiology
    question_type: Modality
    image: package:pydicom/data/test_files/J2K_pixelrep_mismatch.dcm
    question: >-
      A 70-year-old brings this scan to the clinic. Which examination is it?
    options:
      A: "MRI of the head"
      B: "CT of the pelvis"
      C: "CT of the head"
      D: "MRI of the pelvis"
    answer: C

  - id: vqa-head-scan-zh
    unit: vqa-head-scan
    language: zh
    subject: Radiology
    question_type: Modality
    image: package:pydicom/data/test_files/J2K_pixelrep_mismatch.dcm
    question: >-
      患者，70岁，携影像资料就诊，如图。该检查是
    options:
      A: "头颅MRI"
      B: "盆腔CT"
      C: "头颅CT"
      D: "盆腔MRI"
    answer: C

  - id: vqa-scan-region-en
    unit: vqa-body-scan
    language: en
    subject: Radiology
    question_type: Organ
    image: package:pydicom/data/test_files/examples_overlay.dcm
    question: >-
      A 54-year-old man has a contrast-enhanced MRI, of which one slice is shown. Which part of
      the body was examined?
    options:
      A: "Head"
      B: "Neck"
      C: "Thigh"
      D: "Abdomen"
    answer: D

  - id: vqa-scan-region-zh
    unit: vqa-body-scan
    language: zh
    subject: Radiology
    question_type: Organ
    image: package:pydicom/data/test_files/examples_overlay.dcm
    question: >-
      男性，54岁，行增强MRI检查，其中一层图像如图。检查部位是
    options:
      A: "头部"
      B: "颈部"
      C: "大腿"
      D: "腹部"
    answer: D

  - id: vqa-lump-scan-en
    unit: vqa-lump-scan
    language: en
    subject: Radiology
    question_type: Modality
    image: package:pydicom/data/test_files/examples_jpeg2k.dcm
    question: >-
      A 45-year-old man has this examination for a mass. Which technique is shown?
    options:
      A: "PET-CT"
      B: "Doppler ultrasound"
      C: "Diffusion-weighted MRI"
      D: "Digital subtraction angiography"
    answer: B

  - id: vqa-lump-scan-zh
    unit: vqa-lump-scan
    language: zh
    subject: Radiology
    question_type: Modality
    image: package:pydicom/data/test_files/examples_jpeg2k.dcm
    question: >-
      男性，45岁，因肿块行影像检查，如图。所用的检查技术是
    options:
      A: "PET-CT"
      B: "多普勒超声"
      C: "磁共振弥散加权成像"
      D: "数字减影血管造影"
    answer: B

  - id: vqa-two-studies-en
    unit: vqa-two-studies
    language: en
    subject: Radiology
    question_type: Modality
    images:
      - package:pydicom/data/test_files/CT_small.dcm
      - package:pydicom/data/test_files/JPEG2000.dcm
    question: >-
      A 69-year-old man with back pain brings two images to the clinic. Which examinations are the
      first and the second image, in that order?
    options:
      A: "CT; bone scintigraphy"
      B: "MRI; bone scintigraphy"
      C: "CT; plain radiograph"
      D: "Ultrasound; plain radiograph"
    answer: A

  - id: vqa-two-studies-zh
    unit: vqa-two-studies
    language: zh
    subject: Radiology
    question_type: Modality
    images:
      - package:pydicom/data/test_files/CT_small.dcm
      - package:pydicom/data/test_files/JPEG2000.dcm
    question: >-
      男性，69岁，因背痛携两幅影像就诊。第一幅和第二幅图像依次是
    options:
      A: "CT；核素骨显像"
      B: "MRI；核素骨显像"
      C: "CT；X线平片"
      D: "超声；X线平片"
    answer: A
