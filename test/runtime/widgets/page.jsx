// One page for each library, chosen by the address's query.
import { closestCenter, DndContext } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable } from '@dnd-kit/sortable';
import * as Mui from '@mui/material';
import * as Dialog from '@radix-ui/react-dialog';
import * as Select from '@radix-ui/react-select';
import * as Slider from '@radix-ui/react-slider';
import * as Toast from '@radix-ui/react-toast';
import { useVirtualizer } from '@tanstack/react-virtual';
import { EditorContent, useEditor } from '@tiptap/react';
import StarterKit from '@tiptap/starter-kit';
import { OTPInput } from 'input-otp';
import { useRef, useState } from 'react';
import { DayPicker } from 'react-day-picker';
import { createRoot } from 'react-dom/client';

const fruits = ['Apple', 'Pear', 'Plum'];
const layer = { position: 'fixed', inset: 0, background: '#0006' };
const box = { position: 'fixed', top: '40%', left: '40%', padding: 30, background: '#fff' };

function Radix({ say }) {
  const [isToasting, setToasting] = useState(false);
  return (
    <Toast.Provider duration={2500}>
      <label htmlFor="fruit">Fruit</label>
      <Select.Root onValueChange={say}>
        <Select.Trigger id="fruit">
          <Select.Value placeholder="Choose" />
        </Select.Trigger>
        <Select.Portal>
          <Select.Content style={{ background: '#fff' }}>
            <Select.Viewport>
              {fruits.map((name) => (
                <Select.Item key={name} value={name}>
                  <Select.ItemText>{name}</Select.ItemText>
                </Select.Item>
              ))}
            </Select.Viewport>
          </Select.Content>
        </Select.Portal>
      </Select.Root>
      <Slider.Root
        defaultValue={[50]}
        onValueChange={([value]) => say(value)}
        style={{ position: 'relative', display: 'flex', width: 200, height: 20 }}
      >
        <Slider.Track style={{ flex: 1, background: '#ccc' }} />
        <Slider.Thumb aria-label="Volume" style={{ display: 'block', width: 20, height: 20, background: 'navy' }} />
      </Slider.Root>
      <Dialog.Root>
        <Dialog.Trigger>Edit</Dialog.Trigger>
        <Dialog.Portal>
          <Dialog.Overlay style={layer} />
          <Dialog.Content style={box} aria-describedby={undefined}>
            <Dialog.Title>Profile</Dialog.Title>
          </Dialog.Content>
        </Dialog.Portal>
      </Dialog.Root>
      <button
        type="button"
        onClick={() => (isToasting ? say('too early') : setToasting(true))}
        style={{ position: 'fixed', right: 40, bottom: 40 }}
      >
        Save
      </button>
      <button type="button" onClick={() => say('next')} style={{ position: 'fixed', right: 140, bottom: 40 }}>
        Next
      </button>
      <Toast.Root open={isToasting} onOpenChange={setToasting} style={{ height: 120, background: '#eee' }}>
        Saved
      </Toast.Root>
      <Toast.Viewport style={{ position: 'fixed', right: 0, bottom: 0, width: 300, margin: 0 }} />
    </Toast.Provider>
  );
}

function Material({ say }) {
  const [isOpen, setOpen] = useState(false);
  const [tab, setTab] = useState(0);
  return (
    <>
      <Mui.TextField select label="Fruit" defaultValue="Apple" onChange={({ target }) => say(target.value)}>
        {fruits.map((name) => (
          <Mui.MenuItem key={name} value={name}>
            {name}
          </Mui.MenuItem>
        ))}
      </Mui.TextField>
      <Mui.Autocomplete
        options={['Lima', 'Lisbon', 'Oslo']}
        onChange={(_, city) => say(city)}
        renderInput={(given) => <Mui.TextField {...given} label="City" />}
      />
      <Mui.TextField data-cy="nick" label="Nickname" onChange={({ target }) => say(target.value)} />
      <Mui.Slider aria-label="Volume" defaultValue={50} onChange={(_, value) => say(value)} />
      <Mui.Tabs value={tab} onChange={(_, index) => setTab(index)}>
        <Mui.Tab label="Mine" />
        <Mui.Tab label="Theirs" />
      </Mui.Tabs>
      <Mui.Accordion>
        <Mui.AccordionSummary>Shipping</Mui.AccordionSummary>
        <Mui.AccordionDetails>Two days</Mui.AccordionDetails>
      </Mui.Accordion>
      <Mui.Button component="label">
        Choose a file
        <input type="file" hidden onChange={({ target }) => say(target.files[0].name)} />
      </Mui.Button>
      <Mui.Button onClick={() => setOpen(true)}>Edit</Mui.Button>
      <Mui.Dialog open={isOpen} onClose={() => setOpen(false)}>
        <Mui.DialogTitle>Profile</Mui.DialogTitle>
      </Mui.Dialog>
    </>
  );
}

function SortableRow({ id }) {
  const { attributes, listeners, setNodeRef, transform } = useSortable({ id });
  return (
    <li ref={setNodeRef} style={{ height: 50, translate: `0 ${transform?.y ?? 0}px` }}>
      <button type="button" aria-label="Move" {...attributes} {...listeners}>
        ::
      </button>{' '}
      <span>{id}</span>
    </li>
  );
}

function Sortable() {
  const [items, setItems] = useState(fruits);
  const drop = ({ active, over }) =>
    over && setItems(arrayMove(items, items.indexOf(active.id), items.indexOf(over.id)));
  return (
    <DndContext collisionDetection={closestCenter} onDragEnd={drop}>
      <SortableContext items={items}>
        <ul>
          {items.map((id) => (
            <SortableRow key={id} id={id} />
          ))}
        </ul>
      </SortableContext>
    </DndContext>
  );
}

function Inputs({ say }) {
  const [day, setDay] = useState();
  const editor = useEditor({
    extensions: [StarterKit],
    content: '<p>Dear</p>',
    editorProps: { attributes: { 'aria-label': 'Letter', role: 'textbox' } },
    onUpdate: ({ editor: own }) => say(own.getHTML()),
  });
  const slots = ({ slots: all }) => (
    <div style={{ width: 200, height: 40, border: 'solid' }}>{all.map(({ char }) => char).join(' ')}</div>
  );
  return (
    <>
      <OTPInput aria-label="Code" maxLength={6} onComplete={say} render={slots} />
      <EditorContent editor={editor} />
      <DayPicker mode="single" selected={day} onSelect={setDay} />
    </>
  );
}

function Virtual() {
  const scroller = useRef();
  const rows = useVirtualizer({ count: 300, getScrollElement: () => scroller.current, estimateSize: () => 30 });
  return (
    <section ref={scroller} aria-label="Rows" style={{ height: 500, overflow: 'auto' }}>
      <div style={{ position: 'relative', height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div key={index} style={{ position: 'absolute', top: start }}>
            Row {index + 1}
          </div>
        ))}
      </div>
    </section>
  );
}

function Page() {
  const [said, say] = useState('nothing');
  const Shown = { Radix, Material, Sortable, Inputs, Virtual }[location.search.slice(1)];
  return (
    <>
      <p data-cy="said">{said}</p>
      <Shown say={say} />
    </>
  );
}

createRoot(document.getElementById('root')).render(<Page />);
