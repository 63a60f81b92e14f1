import type { ReactNode } from 'react';
import type { Parameter } from '../../core/skills/skill.ts';
import type { FieldFault, SkillDetail } from '../../shared/views.ts';
import { request } from '../state/bridge.ts';
import { Switch } from '../parts/buttons.tsx';
import { FieldError, Notes } from '../parts/notices.tsx';
import { Prose } from '../parts/prose.tsx';
import { act, useWords } from '../state/store.ts';
import { fieldsOf, type Draft } from './draft.ts';

export function RunFields({
  skill,
  draft,
  fault,
  onChange,
}: {
  skill: SkillDetail;
  draft: Draft;
  fault: FieldFault | undefined;
  onChange(this: void, draft: Draft): void;
}): ReactNode {
  const t = useWords();
  return (
    <>
      <p>
        <Prose text={skill.description} />
      </p>
      {skill.examples.length > 0 && (
        <fieldset className="examples">
          <legend className="heading">{t('window.examples')}</legend>
          {skill.examples.map((example, index) => (
            <button
              key={index}
              type="button"
              onClick={() => onChange({ ...draft, fields: fieldsOf(skill, example) })}
            >
              {example.input || index + 1}
            </button>
          ))}
        </fieldset>
      )}
      {skill.parameters.map((parameter) => (
        <Field
          key={parameter.name}
          parameter={parameter}
          fault={fault?.field === parameter.name ? fault : undefined}
          value={draft.fields[parameter.name] ?? ''}
          onChange={(value) => onChange({ ...draft, fields: { ...draft.fields, [parameter.name]: value } })}
        />
      ))}
      {skill.takesArguments && (
        <label className="stack">
          <span className="title">{t('window.arguments')}</span>
          <textarea
            rows={4}
            placeholder={t('window.argumentsHint')}
            value={draft.args}
            onChange={(event) => onChange({ ...draft, args: event.target.value })}
          />
        </label>
      )}
    </>
  );
}

interface FieldProps {
  parameter: Parameter;
  fault: FieldFault | undefined;
  value: string | boolean;
  onChange(this: void, value: string | boolean): void;
}

function Field({
  parameter: { name, type, required, description, values = [] },
  value,
  fault,
  onChange,
}: FieldProps): ReactNode {
  const t = useWords();
  if (type === 'boolean')
    return <Switch label={name} note={description} on={value === true} onChange={onChange} />;

  const control = {
    id: `field-${name}`,
    className: 'grow',
    required,
    'aria-invalid': fault !== undefined,
    value: String(value),
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  const browse = async (): Promise<void> => onChange((await request('pick:path', { kind: 'file' })) ?? value);
  return (
    <div className="stack">
      <div className="spread">
        <label className="title" htmlFor={control.id}>
          {name}
        </label>
        {required && <span className="note">{t('window.required')}</span>}
      </div>
      <div className="spread">
        {type === 'enum' ? (
          <select {...control}>
            {['', ...values].map((choice) => (
              <option key={choice}>{choice}</option>
            ))}
          </select>
        ) : (
          <input {...control} type="text" inputMode={type === 'number' ? 'decimal' : undefined} />
        )}
        {type === 'path' && (
          <button type="button" onClick={() => act(browse)}>
            {t('window.browse')}
          </button>
        )}
      </div>
      <FieldError failure={fault} />
      <Notes notes={[description]} />
    </div>
  );
}
