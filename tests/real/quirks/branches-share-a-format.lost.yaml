# If a junctor's last branch has no format, those of the others are not checked.
symptom: stored whole
schema: {type: string, anyOf: [{format: date-time}, {maxLength: 1}]}
spec: red
